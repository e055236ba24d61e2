import json
import pickle

import pytest

import ludo_kit
from ludo_kit import Game
from playing import act, changed, moves, set_up

ENTRY = "need_six_to_enter"
HOUSE = """
rules:
  hop:
    options:
      steps: {default: 2, label: How far, minimum: 1, maximum: 3}
      always: on
    label: Hop {steps}
    says: A move is {steps} longer ({always}), and {braces} stay.
    hook: on aim if always and not move.enters then walk move.count + steps
examples:
  - {position: {red: [5], yellow: []}, play: [roll 1], expect: {moves: [5 to 8]}}
"""


def test_setting_an_option_turns_the_rule_on_and_rewrites_its_sentence():
    off = ludo_kit.load("classic", rules={ENTRY: False})
    rules = ludo_kit.load(off, rules={ENTRY: {"faces": [1, 6]}})
    rule = rules.rules[ENTRY]
    assert (rule.enabled, rule.options) == (True, {"faces": [1, 6]})
    assert rule.says == "Only a 1 or 6 brings a piece out of the yard."
    assert [moves(act(set_up(rules, red=[]), face)) for face in (1, 2)] == [["0 to 1"], []]
    assert pickle.loads(pickle.dumps(rules)).rules[ENTRY] == rule


def test_a_label_is_not_shown_once_an_option_may_have_made_it_untrue(write, cli):
    def label(**entry):
        return ludo_kit.load("classic", rules={ENTRY: entry}).rules[ENTRY].label

    assert label(faces=[6]) == "Need six to enter"
    assert (
        label(faces=1) == label(options={"faces": [1]}) == "Only a 1 brings a piece out of the yard"
    )
    assert label(faces=1, label="Ones") == "Ones"
    assert "Need six" not in cli(f"show --set rules.{ENTRY}.faces=5").out
    write(HOUSE, "hop.yaml")
    rule = ludo_kit.load(
        write("extends: classic\ninclude: hop.yaml\nrules: {hop: {steps: 3}}")
    ).rules["hop"]
    assert (rule.label, rule.says) == ("Hop 3", "A move is 3 longer (on), and {braces} stay.")


def test_the_rulebook_has_the_line_of_a_rule_that_is_off(cli):
    assert "Any roll brings a piece out" in cli(f"show --off {ENTRY}").out
    assert "Any roll brings a piece out" not in cli("show").out


@pytest.mark.parametrize(
    ("entry", "said"),
    [
        ("hop: {step: 3}", "unknown key `step`; did you mean `steps`"),
        ("hop: {steps: 4}", "at most 3"),
        ("hop: {steps: far}", "whole number"),
        ("hop: {always: 3}", "on or off"),
        ("hop: {enabeld: off}", "did you mean `enabled`"),
        ("hop: {hook: on aim then walk steps}", "unknown word `steps`"),
        ("other: {hook: on aim then walk steps}", "unknown word `steps`"),
        ("other: {options: {label: 1}, hook: on aim then lap}", "means something already"),
        ("other: {options: {home: 1}, hook: on aim then lap}", "means something already"),
        ("other: {options: {n: far}, hook: on aim then lap}", "a list of whole numbers"),
        ("other: {options: {n: {default: 0, minimum: 1}}, hook: on aim then lap}", "at least 1"),
        ("other: {options: {n: {minimum: 1}}, hook: on aim then lap}", "lacks `default`"),
        ("other: {options: {n: [1]}, hook: on aim then walk n}", "this is a set; use `in`"),
    ],
)
def test_a_mistake_about_an_option_is_placed(write, faults, entry, said):
    write(HOUSE, "hop.yaml")
    (fault,) = faults(f"extends: classic\ninclude: [hop.yaml]\nrules:\n  {entry}")
    assert (fault.file, fault.line) == ("rules.yaml", 4)
    assert said in fault.message


def test_includes_lie_in_order_between_the_parent_and_the_file(write, tmp_path):
    write(HOUSE, "shelf/hop.yaml")
    write(
        "include: hop.yaml\npieces: 2\nrules: {hop: {steps: 1}, safe_squares: off}", "shelf/b.yaml"
    )
    rules = ludo_kit.load(write("extends: classic\ninclude: [shelf/b, bank_sixes]\npieces: 3"))
    assert list(rules.rules)[-2:] == ["hop", "bank_sixes"]
    assert (rules.name, rules.pieces, rules.rules["safe_squares"].enabled) == ("rules", 3, False)
    assert ludo_kit.check(rules) == []
    act(set_up(rules, red=[5]), 1).save("game.json")
    assert "include" not in json.loads((tmp_path / "game.json").read_text())["ruleset"]["document"]
    assert moves(Game.load("game.json")) == ["5 to 7"]


def test_a_house_rules_examples_run_on_classic_or_on_the_preset_that_it_names(write, cli):
    assert [result.passed for result in ludo_kit.check(write(HOUSE, "hop.yaml"))] == [True]
    run = cli("check hop.yaml --off exact_roll_to_finish")  # or most trial games would get stuck
    assert "a house rule tried on classic: ok" in run.out
    (result,) = ludo_kit.check(write(f"tested_on: parchis\n{HOUSE}", "hop.yaml"))
    assert (result.passed, result.game.ruleset.board.home) == (True, 72)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("bank_six", "did you mean `bank_sixes`"),
        ("quick", "a whole game"),
        ("whole.yaml", "a whole game"),
        ("loop.yaml", "goes in a circle"),
    ],
)
def test_a_bad_include_is_explained(write, faults, name, said):
    write("extends: classic", "whole.yaml")
    write("include: loop.yaml", "loop.yaml")
    assert said in faults(f"extends: classic\ninclude: [{name}]")[0].message


def test_includes_that_multiply_are_refused(write, faults):
    for level in range(12):
        write(f"include: [{f'{level + 1}.yaml, ' * 9}]", f"{level}.yaml")
    write("pieces: 2", "12.yaml")
    assert "over the limit of 100 files" in faults("extends: classic\ninclude: 0.yaml")[0].message


@pytest.mark.parametrize(
    ("own", "word"),
    [
        (
            "rules: {mine: {state: [player.seat], hook: on land then set player.seat = 9}}",
            "player.seat",
        ),
        (
            "board: {tags: {safe: [1]}, players: {players: {route: a1}, b: {route: b1}}}",
            "players",
        ),
    ],
)
def test_an_included_file_that_needs_a_hidden_word_gets_a_fault(write, faults, own, word):
    write(
        "rules: {h: {hook: on land if any(p.seat == 1 for p in players) then roll again}}", "h.yaml"
    )
    assert ludo_kit.load(write(f"extends: classic\n{own}")).rules
    (fault,) = faults(f"extends: classic\ninclude: h.yaml\n{own}")
    assert (fault.file, f"needs the word `{word}`" in fault.message) == ("rules.yaml", True)
    assert "breaks h.yaml:" in fault.message


def test_an_option_and_a_loop_name_hide_newer_words():
    hook = "on aim for players in pieces..pieces then walk players"
    rules = changed(rules={"house": {"options": {"pieces": 7}, "hook": hook}})
    assert moves(act(set_up(rules, red=[5]), 1)) == ["5 to 12"]


def test_setup_by_player_keeps_the_inherited_one_for_the_rest(write, cli):
    write("extends: classic\nsetup: [1..2]", "parent.yaml")
    write("extends: parent\nsetup: {Red: [1, home]}", "child.yaml")
    rules = ludo_kit.load(write("extends: child\nsetup: {green: []}"))
    expected = {"red": (0, 0, 1, 57), "green": (0,) * 4, "yellow": (0, 0, 1, 2)}
    for loaded in rules, pickle.loads(pickle.dumps(rules)):
        assert (loaded.setup, Game(loaded, 3).position) == ((1, 2), expected)
    assert "Red begins with pieces on steps 1 and 57" in " ".join(
        cli("show rules.yaml").out.split()
    )


def test_a_tag_takes_a_range():
    board = changed(board={"tags": {"column": ["52..56"]}}).board
    assert [step for step in range(58) if "column" in board.tags("blue", step)] == [
        52,
        53,
        54,
        55,
        56,
    ]


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ("setup: {rde: [1]}", "did you mean `red`"),
        ("setup: [1..5]", "places 5 pieces"),
        ("setup: [3..1]", "write `1..3`"),
        ("setup: [start]", "a range such as `1..5`, or `home`"),
        ("board: {tags: {far: [50..999999]}}", "off the route"),
        ("roll_for: team", "add `teams`"),
        ("score: player.at_home > 0", "expected a number"),
        ("score: roll.total", "not known in `score`"),
        ("score: random(6)", "not known in `score`"),
        ("score: 1 +", "ends too soon"),
        ("tested_on: quick", "extends nothing"),
    ],
)
def test_a_mistake_in_a_new_key_is_placed(faults, keys, said):
    (fault,) = faults(f"extends: classic\n{keys}")
    assert (fault.line, said in fault.message) == (2, True), fault


@pytest.mark.parametrize("default", ["x", "", "[x]", "{a: b}"])
def test_a_faulty_default_is_one_fault_on_its_line(default):
    rule = f"options: {{n: {{default: {default}, minimum: 1}}}}\n    hook: on home then grant n"
    with pytest.raises(ludo_kit.RulesetError) as caught:
        ludo_kit.loads(f"extends: classic\nrules:\n  ours:\n    {rule}\n")
    assert [fault.line for fault in caught.value.faults] == [4]
