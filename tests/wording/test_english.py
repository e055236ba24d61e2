"""The sentences themselves, and how a fact becomes one."""

import ast
import re
from dataclasses import replace
from string import Formatter

import pytest

import ludo_kit
from ludo_kit.wording import Fact, english, wording_of
from playing import ROOT

WORDS = wording_of(None)
TEMPLATES = [
    (id, template)
    for id, entry in english.SENTENCES.items()
    for template in ([entry] if isinstance(entry, str) else entry)
]


def test_each_fact_that_the_code_states_has_a_sentence_that_its_arguments_fill():
    stated = [
        (node.args[0].value, {keyword.arg for keyword in node.keywords})
        for file in (ROOT / "ludo_kit").rglob("*.py")
        if re.search(r"Fact\(|\.say\(", code := file.read_text(encoding="utf-8"))
        for node in ast.walk(ast.parse(code))
        if isinstance(node, ast.Call)
        and (getattr(node.func, "id", "") == "Fact" or getattr(node.func, "attr", "") == "say")
        and isinstance(node.args[0], ast.Constant)
    ]
    assert len(stated) > 50
    assert {id for id, _ in stated} <= english.SENTENCES.keys()
    for id, template in TEMPLATES:
        needed = {name for _, name, _, _ in Formatter().parse(template) if name}
        for given in (given for other, given in stated if other == id and None not in given):
            assert needed <= given | english.TERMS.keys(), id


def test_no_sentence_spells_out_a_term():
    terms = re.compile(rf"\b({'|'.join(english.TERMS.keys() - {'out'})})\b", re.IGNORECASE)
    for id, template in TEMPLATES:
        assert not terms.search(re.sub(r"\{.*?\}", "", template)), id


def test_other_terms_and_names_change_the_whole_sentence():
    words = replace(WORDS, terms=english.TERMS | {"captures": "hits"}, names={"red": "Ann"})
    fact = Fact("does", player="blue", what=Fact("capture", victims=["red", "green", "yellow"]))
    assert words.capitalised(fact) == "Blue hits Ann, green and yellow"
    assert [part.player for part in words.parts(fact) if part.player][:2] == ["blue", "red"]


def test_a_name_replaces_only_a_player_and_stays_text():
    words = wording_of(None, {"red": "{home}'s <b>"})
    assert words.text(Fact("land_on_tag", tag="red")) == "lands on a red square"
    assert words.text(Fact("choice", label="Paint it red")) == "chooses “Paint it red”"
    assert words.text(Fact("swap", other="red")) == "changes places with {home}'s <b>"


def test_a_board_of_points_has_a_bar():
    words = wording_of(ludo_kit.load("backgammon"))
    assert [words.text(Fact(id)) for id in ("to.yard", "end_in_yard", "enter")] == [
        "back to the bar",
        "ends on the bar",
        "brings a checker in",
    ]


@pytest.mark.parametrize(
    ("fact", "text"),
    [
        (Fact("side_wins", team=["red"]), "red wins"),
        (Fact("side_wins", team=["red", "blue"]), "red and blue win"),
        (Fact("illegal.dice", count=1, given=2), "a roll is one die, not 2"),
        (Fact("lost", counts=[5, 3, 1]), "cannot play 5, 3 or 1"),
        (Fact("land_on_tag", tag="arrow"), "lands on an arrow square"),
        (Fact("take_place", place=2), "takes 2nd place"),
        (Fact("take_place", place=12), "takes 12th place"),
    ],
)
def test_grammar(fact, text):
    assert WORDS.text(fact) == text
