"""Puts facts into words."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

from ludo_kit.board.model import map_of
from ludo_kit.core.track import YARD
from ludo_kit.ruleset.model import Ruleset
from ludo_kit.wording import english, english_cards
from ludo_kit.wording.facts import Fact, PluginFact, Sentence

_WITH_DECK = english.SENTENCES | english_cards.WITH_DECK
_WITH_HANDS = english.SENTENCES | english_cards.WITH_HANDS


class Part(NamedTuple):
    text: str
    player: str | None = None  # if the text is that player's name


@dataclass(frozen=True)
class Wording:
    """A language's sentences, a game's terms and numbers, and what the players are called."""

    sentences: Mapping[str, str | tuple[str, str]]
    terms: Mapping[str, str]
    names: Mapping[str, str] = field(default_factory=dict)
    faces: Mapping[int, str] = field(default_factory=dict)  # the names of those that have one
    counts_down_from: int = 0  # the last step, on a board that is numbered from the far end
    cards: Mapping[str, str] = field(default_factory=dict)  # their labels, by their names

    def text(self, said: Fact | str) -> str:
        return "".join(part.text for part in self.parts(said))

    def capitalised(self, said: Fact | str) -> str:
        text = self.text(said)
        return text[:1].upper() + text[1:]

    def say(self, id: str, /, **arguments: Any) -> str:
        """The capitalised sentence of that id, with those arguments."""
        return self.capitalised(Fact(id, **arguments))

    def sentence(self, fact: Fact) -> Sentence:
        sentence = Sentence(self.text(fact))
        sentence.fact = fact
        return sentence

    def parts(self, value: object, style: str = "") -> Iterator[Part]:
        """Renders a value. `style` is what follows the colon in its placeholder."""
        if isinstance(value, Sentence):
            value = value.fact
        if isinstance(value, Fact):
            for literal, name, inner_style, _ in _parsed(self._template(value)):
                yield Part(literal)
                if name:
                    known = value.arguments if name in value.arguments else self.terms
                    yield from self.parts(known[name], inner_style or "")
        elif isinstance(value, tuple | list):
            between, before_last = english.JOINTS.get(style, english.JOINTS["and"])
            for number, item in enumerate(value, 1):
                if number > 1:
                    yield Part(before_last if number == len(value) else between)
                yield from self.parts(item, "" if style in english.JOINTS else style)
        elif style == "name":
            yield Part(self.names.get(str(value), str(value)), str(value))
        elif style in ("step", "end"):  # a square off the route goes by its name
            yield Part(self._step(value, style == "end") if isinstance(value, int) else str(value))
        elif style == "face" and isinstance(value, int):
            name = self.faces.get(value)
            yield from self.parts(Fact("named_face", name=name, face=value) if name else value)
        elif style in ("card", "label"):
            label = self.cards.get(str(value), str(value))
            is_plain = style == "label" or label.isdecimal()
            yield from self.parts(label if is_plain else Fact("quoted", text=label))
        elif style in english.STYLES:
            yield Part(english.STYLES[style](value))
        else:
            yield Part(format(value, "" if style in english.JOINTS else style))

    def _step(self, step: int, is_end: bool) -> str:
        home = self.counts_down_from
        if home and is_end and step in (YARD, home):
            return self.terms["yard" if step == YARD else "home"]
        return str(home - step if home else step)

    def _template(self, fact: Fact) -> str:
        template = fact.id if isinstance(fact, PluginFact) else self.sentences[fact.id]
        if isinstance(template, str):
            return template
        first = next(iter(fact.arguments.values()))
        return template[(first if isinstance(first, int) else len(first)) != 1]


def wording_of(ruleset: Ruleset | None, names: Mapping[str, str] | None = None) -> Wording:
    """The wording of a ruleset, or the usual one. `names` replace the players' colours."""
    if ruleset is None:
        return Wording(english.SENTENCES, english.TERMS, names or {})
    board, dice, deck = map_of(ruleset.board), ruleset.dice, ruleset.deck
    terms = {**english.TERMS, **(english.BAR if board.design.points else {})}
    terms |= {**(english_cards.DECK_TERMS if deck else {}), **ruleset.terms}
    faces = dict(zip(dice.faces, dice.names, strict=False))
    counts_down_from = board.home if board.design.numbers_down else 0
    sentences = (_WITH_HANDS if deck.deal else _WITH_DECK) if deck else english.SENTENCES
    cards = {name: card.label for name, card in deck.cards.items()} if deck else {}
    return Wording(sentences, terms, names or {}, faces, counts_down_from, cards)


@lru_cache(maxsize=1024)
def _parsed(template: str) -> list[tuple[str, str | None, str | None, str | None]]:
    return list(Formatter().parse(template))
