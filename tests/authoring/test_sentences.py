"""Rules that are picked as sentences: what they do, and that they reopen."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
import yaml

import ludo_kit
from file_warnings import file_warnings
from ludo_kit.authoring.changing import change_draft
from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.inspection import check_draft
from ludo_kit.authoring.outline import outline
from ludo_kit.authoring.sentences.blanks import blanks_of
from ludo_kit.authoring.sentences.demonstration import demonstrate
from ludo_kit.authoring.sentences.form import form_view
from ludo_kit.authoring.sentences.model import Clause, Sentence, readings, sentence_of
from ludo_kit.authoring.sentences.phrases import _phrases, phrases
from ludo_kit.board.model import map_of
from ludo_kit.checking.examples import check
from ludo_kit.core.phases import ACTING
from ludo_kit.dsl import words
from ludo_kit.dsl.effects import EFFECTS, Effect
from ludo_kit.errors import UsageError
from ludo_kit.ruleset.files import Reach

CLASSIC = "extends: classic\n"
# For red, c6 is off the route and counts as step 9, as g3 is.
FORKED = CLASSIC + "board: {branches: {round: {hops: [c7, c6, g2]}}}\n"
CARDS = CLASSIC + "deck: {copies: 9, cards: {ace: 1, jack: 1, six: 6}, deal: [3]}\n"
BY_SOURCE = yaml.safe_load(Path(__file__).with_name("collected_rules.yaml").read_text("utf-8"))
COLLECTED = {name: rule for rules in BY_SOURCE.values() for name, rule in rules.items()}


def draft(text=CLASSIC):
    return Draft(text, Reach(), ())


def picking(says, text=CLASSIC):
    """The change that the page sends, once the form has offered each part of these words."""
    picked = next(readings(says, blanks_of(draft(text).load()))).to_json()
    form = form_view(draft(text), picked)
    for part, clauses in picked.items():
        assert {it["phrase"] for it in clauses} <= dict(form[part]["offered"]).keys()
    assert (form["is_whole"], form["says"]) == (True, says)
    return {"do": "sentence", "sentence": picked}


def faults_of(text, example):
    position = example.get("position", {})
    position = position is not None and {"position": {"red": [], "yellow": []} | position}
    example = {key: example[key] for key in example.keys() - {"position"}} | (position or {})
    [result] = check(ludo_kit.loads(text + yaml.safe_dump({"examples": [example]})))
    return [fault.message for fault in result.faults]


def own_rule(text):
    [rule] = [it for it in outline(draft(text), draft(text).load())["rules"] if it["is_own"]]
    return rule


@pytest.mark.parametrize("name", [name for name in COLLECTED if "lacks" not in COLLECTED[name]])
def test_a_collected_house_rule_is_made_without_typing(name):
    rule = COLLECTED[name]
    text = without = f"extends: {rule.get('extends', 'classic')}\n"
    for change in rule.get("changes", ()):
        without, text = text, change_draft(draft(text), change)["text"]
    if "sentence" in rule:
        change = picking(rule["sentence"], text)
        without, text = text, change_draft(draft(text), change)["text"]
        assert own_rule(text)["sentence"] == change["sentence"]
    assert faults_of(text, rule["example"]) == []
    assert faults_of(without, rule["example"]) != []


@pytest.mark.slow
@pytest.mark.parametrize("text", [CLASSIC, FORKED, CARDS], ids=["plain", "branches", "cards"])
def test_whatever_the_form_offers_loads_and_reopens(text):
    ruleset, rules = draft(text).load(), {}
    blanks = blanks_of(ruleset)
    offered = {"conditions": set(), "outcomes": set()}
    for moment in phrases(blanks)["moment"]:
        begun = {"moment": [{"phrase": moment}]}
        form = form_view(draft(text), begun)
        last = {"phrase": form["outcomes"]["offered"][0][0]}
        for part, seen in offered.items():
            for phrase in dict(form[part]["offered"]).keys() - seen:
                view = form_view(
                    draft(text), begun | {"outcomes": [last], part: [{"phrase": phrase}]}
                )
                if view["is_whole"]:
                    seen.add(phrase)
                    name = f"ours_{len(rules)}"
                    rule = rules[name] = next(readings(view["says"], blanks)).rule(name)
                    found = sentence_of(name, rule["says"], rule["hook"], blanks)
                    assert found.to_json() == view["sentence"]
    assert offered == {part: set(phrases(blanks)[part]) for part in offered}
    assert set(rules) <= set(ludo_kit.loads(text + yaml.safe_dump({"rules": rules})).rules)


def test_the_loops_of_conditions_and_outcomes_go_together():
    blanks = blanks_of(draft().load())
    table = phrases(blanks)
    picks = {blank: next(iter(choices)) for blank, choices in blanks.items()}
    picks["piece"] = "the leading rival piece"
    moment = Clause(table["moment"]["a piece moves"], {}, blanks)
    conditions = tuple(Clause(phrase, picks, blanks) for phrase in table["conditions"].values())
    conditions = tuple(it for it in conditions if " for " in it.filled(it.phrase.code))
    looping = [Clause(it, picks, blanks) for it in table["outcomes"].values() if it.loop]
    rules = {
        f"r{at}": Sentence(moment, conditions, (it,)).rule("r") for at, it in enumerate(looping)
    }
    assert len(rules) > 3
    assert set(rules) <= set(ludo_kit.loads(CLASSIC + yaml.safe_dump({"rules": rules})).rules)


def test_every_piece_can_be_sent_in_every_way_with_no_fault_or_warning():
    blanks, rules = blanks_of(draft().load()), {}
    ways = "to its start", "to the next star square", "back 2 steps", "forward 2 steps"
    for at, (piece, way) in enumerate(product(blanks["piece"], ways)):
        says = f"When a piece captures, then {piece} goes {way}."
        rules[f"r{at}"] = next(readings(says, blanks)).rule(f"r{at}")
    text = CLASSIC + yaml.safe_dump({"rules": rules})
    example = {"position": {"red": [28], "yellow": [5]}, "play": ["roll 3", "move 28 to 31"]}
    assert faults_of(text, example | {"expect": {"events": ["send"]}}) == []
    ruleset = ludo_kit.loads(text)
    assert file_warnings(ruleset) == []


@pytest.mark.parametrize(
    ("way", "step"), [("back 3 steps", 2), ("back 9 steps", 1), ("to the next star square", 9)]
)
def test_a_victim_goes_along_its_own_route(way, step):
    change = picking(f"When a piece captures, then the captured piece goes {way}.")
    example = {"position": {"red": [28], "yellow": [5]}, "play": ["roll 3", "move 28 to 31"]}
    example["expect"] = {"position": {"yellow": [step]}}
    assert faults_of(change_draft(draft(), change)["text"], example) == []


def test_an_outcome_does_not_undo_the_condition_for_the_next():
    says = (
        "When a player rolls, if the player's leading piece is on step 9,"
        " then the player's leading piece goes forward 2 steps and the turn ends."
    )
    text = change_draft(draft(), picking(says))["text"]
    expect = {"position": {"red": [11]}, "turn": "yellow"}
    assert faults_of(text, {"position": {"red": [9]}, "play": ["roll 3"], "expect": expect}) == []


def test_two_outcomes_offer_two_ways():
    says = (
        "When a piece moves,"
        " then the piece may walk 1 step instead and the piece may walk 9 steps instead."
    )
    ruleset = ludo_kit.loads(change_draft(draft(), picking(says))["text"])
    game = ludo_kit.Game(ruleset, position={"red": [5], "yellow": []}, turn="red")
    game.roll(3)
    assert {move.target for move in game.legal_moves()} == {6, 8, 14}


def test_a_new_word_or_effect_brings_its_phrase(monkeypatch):
    monkeypatch.setitem(words.WORDS, "turn.age", words.Word(words.NUMBER, "0", "The turn's age."))
    monkeypatch.setitem(EFFECTS, "tire PIECE", Effect(ACTING, "", "", "Tires a piece."))
    found = _phrases.__wrapped__(frozenset(blanks_of(draft().load())))
    condition = found["conditions"]["the turn's age {compare} {number}"]
    assert condition.code == "turn.age {compare} {number}"
    assert found["outcomes"]["tires a piece, with {piece}"].code == "tire {piece}"


def test_a_rule_is_rewritten_in_place_until_its_hook_is_changed_by_hand():
    text = change_draft(draft(), picking("When a piece captures, then the turn ends."))["text"]
    change = picking("When a piece captures, then the player wins.") | {
        "name": own_rule(text)["name"]
    }
    text = change_draft(draft(text), change)["text"]
    assert own_rule(text)["hook"] == "on land if move.captures > 0 then win"
    assert own_rule(text.replace("> 0", "> 1"))["sentence"] is None


def test_an_outcome_that_does_not_fit_its_moment_is_refused():
    picked = {"moment": [{"phrase": "a turn ends"}], "outcomes": [{"phrase": "nobody is captured"}]}
    assert not form_view(draft(), picked)["outcomes"]["clauses"][0]["fits"]
    with pytest.raises(UsageError, match="cannot happen at that moment"):
        change_draft(draft(), {"do": "sentence", "sentence": picked})


def test_a_rule_that_needs_three_turns_is_shown_firing():
    says = (
        "When a player rolls, if the roll is 1 and the same roll has come 3 times in a row,"
        " then the player's leading piece goes to its yard."
    )
    shown = demonstrate(draft(), picking(says))
    before, after = (sorted(it["red"]) for it in (shown["before"], shown["after"]["pieces"]))
    assert after.count(0) == before.count(0) + 1
    assert shown["without"]["pieces"] == shown["before"]
    assert not any("rolls" in line for line in shown["without"]["lines"])  # told once, for both


def test_a_rule_that_changes_nothing_has_no_position(monkeypatch):
    monkeypatch.setattr("ludo_kit.authoring.sentences.demonstration._TRIES", 50)
    says = "When a piece lands on a star square, then nobody is captured."
    assert demonstrate(draft(), picking(says)).keys() == {"hook"}


def on_branches(says, position, play, expect):
    text = change_draft(draft(FORKED), picking(says, FORKED))["text"]
    assert own_rule(text)["sentence"]
    return faults_of(text, {"position": position, "play": play.split(", "), "expect": expect})


@pytest.mark.parametrize(
    ("says", "position", "play", "expect"),
    [
        (
            "a piece moves, if the move is along the branch round, then that move is not allowed",
            {"red": [2]}, "roll 1", {"moves": ["2 to 3"]},
        ),
        (
            "a piece takes the branch round, then the player rolls again",
            {"red": [2]}, "roll 1, move 2 to c6", {"turn": "red"},
        ),
        (
            "a piece lands on step 9, then that move is not allowed",
            {"red": [2, 8]}, "roll 1", {"moves": ["2 to 3", "2 to c6"]},
        ),
        (
            "a piece lands on square c6, then that move is not allowed",
            {"red": [2, 8]}, "roll 1", {"moves": ["2 to 3", "8 to 9"]},
        ),
        (
            "a piece moves, then that piece goes back 3 steps if it is on its route",
            {"red": [8]}, "roll 1, move 8 to 9", {"position": {"red": [6]}},
        ),
        (
            "a piece moves, then that piece goes forward 3 steps if it is on its route",
            {"red": [2]}, "roll 1, move 2 to c6", {"position": {"red": ["c6"]}},
        ),
        (
            "a piece moves, then that piece goes to the next star square",
            {"red": [2]}, "roll 1, move 2 to 3", {"position": {"red": [9]}},
        ),
        (
            "a piece lands on square c6, then that piece is stuck until another lands there",
            {"red": [2, 20]}, "roll 1, move 2 to c6, roll 1, roll 1", {"moves": ["20 to 21"]},
        ),
    ],
)  # fmt: skip
def test_a_sentence_on_a_board_with_branches_means_real_squares(says, position, play, expect):
    assert list(map(int, map_of(draft(FORKED).load().board).off_route["red"]))[-1] == 9
    assert on_branches(f"When {says}.", position, play, expect) == []


@pytest.mark.slow
def test_with_branches_every_pick_that_fits_loads_and_none_counts_on_anothers_route():
    blanks, rules = blanks_of(draft(FORKED).load()), {}
    ends = (
        "to its start",
        "to the next star square",
        "to square c6",
        "back 2 steps if it is on its route",
    )
    texts = [f", then {piece} goes {end}" for piece, end in product(blanks["piece"], ends)]
    texts += [
        f", if {piece} is on {square}, then the turn ends"
        for piece, square in product(blanks["piece"], ["step 9", "square c6"])
    ]
    for at, text in enumerate(texts):
        sentence = next(readings(f"When a piece captures{text}.", blanks))
        is_own = re.search("(then|if) (that piece|the piece moved|the player's (lead|hind))", text)
        fits = sentence.phase_for(sentence.outcomes[0])
        assert bool(fits) == bool(is_own or re.search("c6|start", text)), text
        rules |= {f"r{at}": sentence.rule(f"r{at}")} if fits else {}
    ruleset = ludo_kit.loads(FORKED + yaml.safe_dump({"rules": rules}))
    assert file_warnings(ruleset) == []


@pytest.mark.exhaustive
def test_the_longest_walk_that_a_maze_is_offered_loads():
    text = "extends: barricade\n"
    picked = {"outcomes": [{"phrase": "the piece may capture backward by {steps}"}]}
    picks = form_view(draft(text), picked)["outcomes"]["clauses"][0]["parts"][1]["picks"]
    longest = [pick for pick in picks if pick[0].isdigit()][-1]
    says = (
        f"When a piece moves, then the player gets an extra move of {longest}"
        " and the piece may walk backward instead."
    )
    assert int(longest.split()[0]) >= 6
    assert own_rule(change_draft(draft(text), picking(says, text))["text"])["sentence"]


LAYING = {"do": "lay_branch", "origin": "c7", "target": "g3"}
LAID = CLASSIC + "board: {branches: {shortcut: {hops: [c7, g3]}}}\n"
TYPED_RULE = "  typed: {hook: on land if move.target == 9 then roll again}  # mine\n"


@pytest.mark.parametrize(
    ("says", "ending"),
    [
        ("When a piece lands on step 9, then the turn ends", ""),
        ("When a piece captures, then that piece goes forward 2 steps", " if it is on its route"),
        ("When a piece captures, then that piece is stuck until another lands there", ""),
    ],
)
def test_a_first_branch_rewrites_a_sentence_if_it_is_laid_and_offers_to_if_typed(says, ending):
    text = change_draft(draft(), picking(f"{says}."))["text"] + TYPED_RULE
    typed = draft(text.replace(CLASSIC, LAID))
    [fault] = check_draft(typed)["faults"]
    assert (fault["line"], "before the board had branches" in fault["message"]) == (5, True)
    for new in change_draft(draft(text), LAYING), change_draft(typed, fault["fix"]["change"]):
        report = check_draft(draft(new["text"]))
        [rule] = [it for it in report["outline"]["rules"] if it["sentence"]]
        assert (report["faults"], rule["says"]) == ([], f"{says}{ending}.")
        assert TYPED_RULE in new["text"]


@pytest.mark.parametrize(
    "says",
    [
        "When a piece captures, then the captured piece goes back 2 steps.",  # it does not load
        "When a piece captures, if the captured piece is on step 9, then the turn ends.",
    ],
)
def test_a_sentence_that_a_board_with_branches_lacks_is_an_error_there(says):
    text = change_draft(draft(), picking(says))["text"]
    [fault] = check_draft(draft(change_draft(draft(text), LAYING)["text"]))["faults"]
    assert ("delete the rule" in fault["message"], fault["fix"]) == (True, None)


STEP_9 = "When a piece lands on step 9, then the turn ends."
VICTIM_ON_9 = "When a piece captures, if the captured piece is on step 9, then the turn ends."


@pytest.mark.parametrize("says", [STEP_9, VICTIM_ON_9])
def test_the_command_finds_an_outdated_sentence_as_the_editor_does(write, cli, says):
    text = change_draft(draft(), picking(says))["text"]
    assert cli("check", write(text)).status == 0
    typed = text.replace(CLASSIC, LAID)
    run = cli("check --json", write(typed))
    [fault], [shown] = (
        json.loads(run.out)["rulesets"][0]["faults"],
        check_draft(draft(typed))["faults"],
    )
    assert (run.status, fault["line"], fault["message"]) == (1, 5, shown["message"])


def test_an_inherited_sentence_is_outdated_by_a_branch_and_mended_in_the_draft(write, cli):
    parent = Path(write(change_draft(draft(), picking(STEP_9))["text"], "parent.yaml"))
    typed = LAID.replace("classic", "parent.yaml")
    run = cli("check", write(typed))
    assert (run.status, run.err.partition(" the sentence")[0]) == (1, "parent.yaml:4:3:")
    child = Draft(typed, Reach(named={"parent.yaml": parent}), ())
    [fault] = check_draft(child)["faults"]
    assert fault["origin"] == "parent.yaml:4"
    mended = change_draft(child, fault["fix"]["change"])["text"]
    assert "square(9)" in mended
    assert cli("check", write(mended)).status == 0


def test_an_inherited_sentence_that_cannot_be_mended_can_be_turned_off(write, cli):
    text = change_draft(draft(), picking(VICTIM_ON_9))["text"]
    typed = LAID.replace("classic", write(text, "parent.yaml"))
    assert cli("check", write(typed)).status == 1
    assert cli("check", write(f"{typed}rules: {{{own_rule(text)['name']}: off}}\n")).status == 0
