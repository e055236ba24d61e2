"""The file's schema and the hook language's tables, for the editor to complete and explain."""

from functools import cache

from ludo_kit.core import phases
from ludo_kit.documents import bundled
from ludo_kit.documents.schemas import schema
from ludo_kit.dsl import words
from ludo_kit.dsl.words import Kind, Word
from ludo_kit.web.editor.recipes import recipes
from ludo_kit.web.wire import Json


@cache
def language() -> Json:
    owners = {"player": words.ATTRIBUTES[Kind.PLAYER], "piece": words.ATTRIBUTES[Kind.PIECE]}
    return recipes() | {
        "schema": schema("ruleset"),
        "boards": bundled.names_in(bundled.BOARDS),
        "phases": words.PHASES,
        "words": {name: _word_view(word) for name, word in words.WORDS.items()},
        "attributes": {
            owner: {name: _word_view(word) for name, word in owned.items()}
            for owner, owned in owners.items()
        },
        "reducers": {
            name: {"kind": reducer.kind.value, "meaning": reducer.meaning}
            for name, reducer in words.REDUCERS.items()
        },
        "effects": {
            spelling: {"meaning": effect.meaning, "phases": _phase_names(effect.phases)}
            for spelling, effect in words.EFFECTS.items()
        },
    }


def _word_view(word: Word) -> Json:
    return {
        "kind": word.kind.value,
        "meaning": word.meaning,
        "phases": _phase_names(word.phases),
        "takes": [
            kind.name.replace("SQUARE", "STEP").replace("NUMBER", "N") for kind in word.takes
        ],
    }


def _phase_names(bits: int) -> list[str]:
    """A file's `score` counts as one."""
    return phases.names(bits) + (["score"] if bits & phases.SCORE else [])
