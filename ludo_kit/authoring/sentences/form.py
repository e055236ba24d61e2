"""The form that a sentence is picked in: what fits each place in it, and what it writes."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from ludo_kit.authoring.draft import Draft
from ludo_kit.authoring.fields import Json, field
from ludo_kit.authoring.keys import put_entry
from ludo_kit.authoring.rewriting import Data
from ludo_kit.authoring.rule_changes import free_name
from ludo_kit.authoring.sentences.blanks import UNFILLED, Blanks, pickable_blanks
from ludo_kit.authoring.sentences.model import MOST_CLAUSES, Clause, Sentence
from ludo_kit.authoring.sentences.phrases import BLANK, Phrase, phrases
from ludo_kit.errors import UsageError, quoted

_Fits = Callable[[Clause], object]
_FILLERS = set(
    "a an the that piece player is of its on to by then when as can gets goes branch".split()
)


def phrase_list(blanks: Blanks) -> list[Json]:
    """Every phrase of a game, for the page's search."""
    return [
        {"part": part, "phrase": says, "says": _unfilled(says)}
        for part, found in phrases(blanks).items()
        for says in found
    ]


def form_view(draft: Draft, picked: Json) -> Json:
    """A clause that does not fit the others stays, and is marked."""
    sentence = _sentence(picked, pickable_blanks(draft.load()))
    blanks = sentence.moment.blanks
    view: Json = {"sentence": sentence.to_json(), "most": MOST_CLAUSES}
    bare = Sentence(sentence.moment)
    parts: dict[str, tuple[tuple[Clause, ...], _Fits]] = {
        "moment": ((sentence.moment,), lambda _: True),
        "conditions": (sentence.conditions, partial(_fits_as_condition, bare)),
        "outcomes": (sentence.outcomes, sentence.phase_for),
    }
    for part, (clauses, fits) in parts.items():
        offered = [
            it for it in phrases(blanks)[part].values() if fits(_clause(it, {}, blanks, fits))
        ]
        view[part] = {
            "clauses": [_clause_view(clause, fits) for clause in clauses],
            "offered": [[phrase.says, _unfilled(phrase.says)] for phrase in offered],
        }
    return view | {"is_whole": bool(sentence.outcomes) and sentence.fits, "says": sentence.says}


def write_sentence(draft: Draft, data: Data, change: Json) -> str:
    """Gives the rule's name. With a `name` in the change, the sentence replaces that rule."""
    sentence = _sentence(field(change, "sentence", dict), pickable_blanks(draft.load()))
    name = field(change, "name", str, "") or free_name(draft, data, _stem(sentence))
    entry = sentence.rule(name)
    if (old := draft.load().rules.get(name)) and not old.enabled:
        entry["enabled"] = False
    put_entry(data, "rules", name, entry)
    return name


def _stem(sentence: Sentence) -> str:
    def gist(clause: Clause) -> list[str]:
        plain = replace(clause, picks=clause.picks | {"piece": "", "player": ""}).says.split()
        return [word for word in plain if word.isascii() and word not in _FILLERS][:2]

    return " ".join(word for it in (sentence.moment, *sentence.outcomes[:1]) for word in gist(it))


def _sentence(picked: Json, blanks: Blanks) -> Sentence:
    """A sentence with no moment gets the first that suits the rest."""

    def clauses(part: str, fits: _Fits) -> Iterator[Clause]:
        given = field(picked, part, list, [])
        if len(given) > MOST_CLAUSES or not all(isinstance(it, dict) for it in given):
            raise UsageError(f"`{part}` must be a list of at most {MOST_CLAUSES} phrases")
        for one in given:
            says = field(one, "phrase", str)
            if says not in phrases(blanks)[part]:
                raise UsageError(f"there is no phrase {quoted(says)}")
            yield _clause(phrases(blanks)[part][says], field(one, "picks", dict, {}), blanks, fits)

    def at(moment: Clause) -> Sentence:
        bare = Sentence(moment)
        conditions = tuple(clauses("conditions", partial(_fits_as_condition, bare)))
        begun = replace(bare, conditions=conditions)
        return replace(begun, outcomes=tuple(clauses("outcomes", begun.phase_for)))

    moments = list(clauses("moment", lambda _: True)) or [
        _clause(phrase, {}, blanks, lambda _: True) for phrase in phrases(blanks)["moment"].values()
    ]
    found = list(map(at, moments))
    return next((it for it in found if it.fits), found[0])


def _fits_as_condition(sentence: Sentence, condition: Clause) -> str | None:
    return replace(sentence, conditions=(condition,)).phase_for()


def _clause(phrase: Phrase, picks: Json, blanks: Blanks, fits: _Fits) -> Clause:
    """A blank that is not filled gets the first pick that fits."""
    first = {blank: next(iter(blanks[blank])) for blank in phrase.blanks}
    kept = {blank: picks[blank] for blank in first if picks.get(blank) in list(blanks[blank])}
    clause = Clause(phrase, first | kept, blanks)
    for blank in [] if fits(clause) else [blank for blank in first if blank not in kept]:
        if found := next(filter(fits, _with_each_pick(clause, blank)), None):
            return found
    return clause


def _with_each_pick(clause: Clause, blank: str) -> Iterator[Clause]:
    return (replace(clause, picks=clause.picks | {blank: pick}) for pick in clause.blanks[blank])


def _clause_view(clause: Clause, fits: _Fits) -> Json:
    def blank_view(blank: str) -> Json:
        picks = [
            other.picks[blank]
            for other in _with_each_pick(clause, blank)
            if fits(other) or other.picks == clause.picks
        ]
        is_numbers = all(pick.isdigit() for pick in picks)
        return {"blank": blank, "picks": sorted(picks, key=int) if is_numbers else picks}

    parts = enumerate(BLANK.split(clause.phrase.says))
    return {
        "parts": [blank_view(part) if at % 2 else part for at, part in parts],
        "fits": bool(fits(clause)),
    }


def _unfilled(says: str) -> str:
    return " ".join(BLANK.sub(lambda blank: UNFILLED.get(blank[1], "…"), says).split())
