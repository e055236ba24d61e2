"""What `check` says of files that load."""

import json
from dataclasses import dataclass

import pytest

import ludo_kit
from file_warnings import file_warnings
from ludo_kit.checking.verdict import Verdict, verdict_on
from playing import ROOT

BARE = "board: {line: 9}\npieces: 1\nplayers: {min: 2, max: 2}\n"


def house(hook):
    return f"extends: classic\nrules:\n  house:\n    hook: {hook}\n"


@pytest.fixture
def checked(write, cli):
    write("", "empty.yaml")
    write("tags: {star: [3]}", "tags.yaml")

    def checked(text):
        assert ludo_kit.load(write(text)), "it must still load"
        run = cli("check rules.yaml --json")
        (report,) = json.loads(run.out)["rulesets"]
        assert report["ok"] == (run.status == 0) == (not report["faults"])
        return report

    return checked


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("extends: classic\ndice: {faces: 4}", 0, "refused by `need_six_to_enter` (classic.yaml:"),
        ("extends: classic\ndice: {faces: [6, 12]}", 0, "no piece moved any further"),
        (house("on check then forbid"), 0, "no piece ever moved"),
        (BARE, 0, "no rule that is on says `win`"),
        (BARE + "rules: {won: {hook: on home then win, enabled: off}}", 0, "nobody can win"),
        (BARE + "rules: {won: {hook: on home if player.at_home == 2 then win}}", 0, "no winner"),
        (house("on turn then end turn"), 4, "`house` failed"),
        (house("on land then grant 1 / (move.count - move.count)"), 4, "division"),
    ],
)
def test_a_game_that_cannot_work_fails(checked, text, line, said):
    (fault,) = checked(text)["faults"]
    assert said in fault["message"]
    assert (fault["file"], fault["line"]) == ("rules.yaml", line)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("text", "place", "said"),
    [
        ("extends: classic\ninclude: empty.yaml", "rules.yaml:2", "`empty` is empty"),
        ("extends: classic\nboard:", "rules.yaml:2", "inherited one is used"),
        (
            "extends: classic\nplugins: {two_dice: on}\ndice: {count: 3}",
            "rules.yaml:3",
            "`two_dice` sets `dice.count` to `2`",
        ),
        ("extends: classic\nboard: {jumps: {4: 9, 9: 20}}", "rules.yaml:2", "(9 to 20)"),
        (
            house("on roll if roll.dice == 2 then emit a"),
            "rules.yaml:4",
            "never fires",
        ),
        (house("on home then send piece to yard"), "rules.yaml:0", "had not ended after"),
        (house("on land if player == green then grant 1 / 0"), "rules.yaml:4", "`house` failed"),
    ],
)
def test_what_was_hardly_meant_is_warned_of(checked, text, place, said):
    report = checked(text)
    (warning,) = report["warnings"]
    assert said in warning["message"]
    assert (f"{warning['file']}:{warning['line']}", report["ok"]) == (place, True)


@pytest.mark.parametrize(
    "text",
    [
        "extends: classic\nboard: tags.yaml",
        "extends: classic\nplugins: {two_dice: on}",
        "extends: classic\nplugins: {two_dice: on}\ndice: {count: 2}",
        "extends: classic\nplugins: {two_dice: off}\ndice: {count: 1}",
        "extends: classic\nboard: {jumps: {4: 9, 9: 9}}",
    ],
)
def test_its_sound_neighbour_is_not(checked, text):
    report = checked(text)
    assert report["faults"] + report["warnings"] == []


@pytest.mark.slow
@pytest.mark.parametrize("source", [*ludo_kit.presets(), *ROOT.glob("examples/*.yaml")], ids=str)
def test_nothing_that_ships_gets_a_warning(source):
    assert verdict_on(ludo_kit.load(source)) == Verdict([], [])


def test_faults_and_warnings_are_printed_and_counted(write, cli, monkeypatch):
    monkeypatch.setattr("ludo_kit.checking.trial._ALL_ACTIONS", 0)  # one stuck game will do
    write("extends: classic\ndice: {faces: 4}\nboard: {jumps: {4: 9, 9: 20}}")
    run = cli("check rules.yaml")
    assert (run.status, "FAILED" in run.out, "1 fault, 1 warning" in run.out) == (1, True, True)
    assert "warning: rules.yaml:3:20: this jump" in run.err
    assert "rules.yaml: the game got stuck" in run.err


def test_a_board_that_changes_only_its_look_is_not_called_empty(cli, write):
    run = cli("check", write("extends: classic\nboard:\n  look: {icons: {star: S}}\n"))
    assert (run.status, "warning" in run.out + run.err) == (0, False)


@pytest.mark.parametrize(
    ("written", "changes"),
    [
        ("board: {tags: {depot: [3]}}", {"board": {"tags": {"depot": [5]}}}),
        ("setup: [1]", {"setup": {"red": [1, 2]}}),
    ],
)
def test_a_setting_that_a_plugin_leaves_in_force_gets_no_warning(written, changes):
    @dataclass(frozen=True)
    class Amending:
        @ludo_kit.hookimpl
        def amend_ruleset(self):
            return changes

    rules = ludo_kit.loads(f"extends: classic\n{written}", plugins=[Amending])
    assert file_warnings(rules) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    ("hook", "cause"),
    [
        ("on check if move.enters and move.count not in (1, 6) then forbid", "`need_six_to_enter`"),
        ("on land if move.count > 6 then roll again", "can its condition ever hold?"),
    ],
)
def test_a_rule_that_changes_nothing_is_warned_of_with_its_cause(checked, hook, cause):
    (warning,) = checked(house(hook) + "pieces: 1")["warnings"]
    assert "`house` changed nothing" in warning["message"]
    assert (warning["line"], cause in warning["message"]) == (3, True)


def test_an_example_shows_that_a_rule_for_a_rare_case_has_an_effect(checked):
    rare = house("on land if player.in_yard == 0 and turn.number == 1 then roll again")
    example = "{position: {red: [1, 2, 3, 4], blue: []}, play: [roll 2, move 4 to 6]"
    assert checked(f"{rare}examples: [{example}, expect: {{turn: red}}}}]")["warnings"] == []


def test_an_option_may_be_declared_again_with_another_type(checked, write):
    write(BARE + "rules: {won: {hook: on home then win, options: {unused: 1}}}", "parent.yaml")
    (warning,) = checked("extends: parent.yaml\nrules: {won: {options: {unused: [2]}}}")["warnings"]
    assert "the option `unused` of `won` changed nothing" in warning["message"]


def test_a_new_hook_under_the_inherited_sentence_is_warned_of():
    rule = ludo_kit.load("classic").rules["exact_roll_to_finish"]

    def warned(hook, says):
        entry = json.dumps({rule.name: {"hook": hook, "says": says}})
        return file_warnings(ludo_kit.loads(f"extends: classic\nrules: {entry}"))

    other = rule.hook.replace("> 0", "> 1")
    assert warned(rule.hook, rule.says) == warned(other, "One too many will do.") == []
    (warning,) = warned(other, rule.says)
    assert "players still read its old sentence" in warning.message
