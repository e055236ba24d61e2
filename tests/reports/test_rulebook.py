"""A rulebook states the rules in force, and nothing that a switch has made untrue."""

import pickle
import re
from functools import cache

import pytest

import ludo_kit
from ludo_kit.reports.rulebook import sections
from ludo_kit.reports.rulebook_changes import lead
from ludo_kit.reports.rulebook_page import rulebook_html
from ludo_kit.ruleset.model import sides_of

preset_named = cache(ludo_kit.load)


def book(ruleset):
    entries = (it for part in sections(ruleset) if part.title != "Sources" for it in part.entries)
    return "\n".join([lead(ruleset), *(f"{label}: {says}" for label, says in entries)])


@pytest.mark.slow
@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_with_every_rule_off_a_preset_says_what_holds_instead(preset):
    usual = preset_named(preset)
    on = [rule for rule in usual.rules.values() if rule.switch and rule.enabled]
    told = book(ludo_kit.load(usual, rules={rule.name: False for rule in on}))
    for rule in on:
        assert rule.otherwise, f"{rule.name} needs an `otherwise`"
        assert rule.otherwise in told
        assert rule.says not in told
    assert (usual.description in told) == (not on)
    assert re.findall(r"\w+_\w+|`", told + book(usual)) == []


@pytest.mark.parametrize(
    ("preset", "changes", "untrue"),
    [
        ("ludo_fighters", {"rules": {"extra_roll_on_capture": False}}, "earns another roll, and"),
        ("ludo_fighters", {"include": "duels"}, "always wins"),
        ("ludo_fighters", {"include": "partner_blocks"}, "There are no blocks"),
        ("classic", {"include": "may_pass"}, "who can move must"),
        ("classic", {"include": "bank_sixes"}, "voids only itself"),
        ("classic", {"rules": {"three_sixes_forfeit": {"times": 2}}}, "third 6"),
        ("aeroplane", {"include": "one_enters"}, "An even roll"),
        ("goose", {"rules": {"inn": {"turns": 1}}}, "two turns,"),
        ("german", {"rules": {"must_capture": True}}, "not compulsory"),
        ("pachisi", {"include": "pairs"}, "no pairs"),
        ("parchis", {"include": "head_start"}, "Every piece begins in the yard"),
        ("points", {"rules": {"turn_limit": {"turns": 5}}}, "24"),
    ],
)
def test_what_a_change_makes_untrue_goes(preset, changes, untrue):
    assert untrue in book(preset_named(preset))
    assert untrue not in book(ludo_kit.load(preset_named(preset), **changes))


def test_a_saved_game_remembers_what_was_changed(tmp_path):
    changes = {"rules": {"need_six_to_enter": False}, "plugins": {"two_dice": True}}
    rules = ludo_kit.load("classic", include="huff", **changes)
    told = "Played with changes. Huffing. Any roll brings a piece out of the yard. Two dice."
    ludo_kit.Game(rules).save(tmp_path / "game.json")
    assert lead(rules) == lead(ludo_kit.Game.load(tmp_path / "game.json").ruleset) == told


def test_to_set_what_is_set_already_is_no_change():
    same = {"safe_squares": True, "need_six_to_enter": {"faces": [6]}, "must_capture": False}
    rules = ludo_kit.load("classic", rules=same, plugins={"blocks": False})
    assert book(rules) == book(preset_named("classic"))


def test_a_rule_with_no_otherwise_is_quoted_as_not_played(write):
    file = write("extends: classic\nrules: {hop: {says: Hop on., hook: on land then grant 1}}")
    assert 'without the rule "Hop on."' in book(ludo_kit.load(file, rules={"hop": False}))


def test_a_plugins_options_are_sentences():
    options = {"size": 3, "stops_owner": True, "on_safe_squares": False}
    told = book(ludo_kit.load("classic", plugins={"blocks": options}))
    assert "make a block: 3. A block stops its own side too. A block holds on safe sq" in told
    assert "safe squares too: no." in told
    assert "Partners" not in told


def test_the_page_draws_only_examples_of_the_rules_in_force(write):
    page = rulebook_html(preset_named("classic"))
    assert "a star is shared" in page
    assert "a capture cannot be passed up" not in page
    assert "must_capture" not in page
    assert "<figure>" not in rulebook_html(ludo_kit.load("classic", include="one_enters"))
    failing = write("extends: classic\nexamples: [{play: [roll 1], expect: {turn: red}}]")
    assert "<figure>" not in rulebook_html(ludo_kit.load(failing))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ("description: The same.\npieces: 1", "In nothing."),
        (
            "rules: {hop: {far: 5}}",
            'hop: Changed. Hop on. Options: {"far": 5}. Before: {"far": 2}.',
        ),
        ("rules: {hop: {state: {game.hops: {start: 3}}}}", "rules: Changed."),
        ("board: {look: {links: on}}", "board: Changed."),
    ],
)
def test_a_difference_that_no_sentence_shows_is_still_told(cli, write, change, said):
    hop = "says: Hop on., options: {far: 2}, state: [game.hops], hook: on land then grant far"
    write(f"board: {{line: 9}}\npieces: 1\nrules: {{hop: {{{hop}}}}}", "parent.yaml")
    assert cli("show --diff", write(f"extends: parent.yaml\n{change}")).out.endswith(f"- {said}\n")


def test_show_lists_the_switches_only_of_a_file_as_it_stands(cli):
    assert "must_capture: A player who" in cli("show classic").out
    assert "_" not in cli("show classic --off safe_squares --on huff").out


@pytest.mark.parametrize(
    ("house_rule", "later", "said"),
    [
        ("huff", {"rules": {"must_capture": True}}, "`huff` clashes with `must_capture`"),
        ("no_stacking", {"include": "pairs"}, "`pairs` clashes with `no_stacking`"),
        ("pairs", {"include": "no_stacking"}, "`pairs` clashes with `no_stacking`"),
    ],
)
def test_a_pickled_ruleset_keeps_its_clashes(house_rule, later, said):
    rules = pickle.loads(pickle.dumps(ludo_kit.load("classic", include=[house_rule, "side_kick"])))
    with pytest.raises(ludo_kit.RulesetError, match=said):
        ludo_kit.load(rules, **later)


def test_a_switch_may_name_its_two_sides(faults):
    rules = pickle.loads(pickle.dumps(preset_named("quick")))
    assert sides_of(rules, rules.plugins["two_dice"]) == {"off": "One die", "on": "Two dice"}
    assert rules.rules["first_piece_home_wins"].switch is True
    (fault,) = faults("extends: classic\nrules: {must_capture: {switch: {on: Fierce}}}")
    assert fault.message == "`switch` lacks `off`"


@pytest.mark.parametrize("form", ["markdown", "html"])
def test_each_format_says_that_nothing_differs(cli, write, form):
    assert "In nothing." in cli("show --diff --format", form, write("extends: classic")).out
