"""The file's schema and the hook language's tables, for the editor to complete and explain."""

from dataclasses import replace
from functools import cache
from inspect import getdoc

from ludo_kit.authoring.fields import Json
from ludo_kit.core import phases
from ludo_kit.documents import catalogue
from ludo_kit.documents.schemas import schema
from ludo_kit.dsl import words
from ludo_kit.dsl.effects import EFFECTS
from ludo_kit.dsl.names import spelling
from ludo_kit.dsl.words import Kind, Word
from ludo_kit.extension.plugin_words import word_methods, words_of


@cache
def language() -> Json:
    owners = {"player": words.ATTRIBUTES[Kind.PLAYER], "piece": words.ATTRIBUTES[Kind.PIECE]}
    return {
        "schema": schema("ruleset"),
        "boards": catalogue.boards(),
        "phases": words.PHASES,
        "words": {name: _word_view(word, spelling(name)) for name, word in words.WORDS.items()},
        "attributes": {
            owner: {name: _word_view(word, name) for name, word in owned.items()}
            for owner, owned in owners.items()
        },
        "reducers": {
            name: {"kind": reducer.kind.value, "meaning": reducer.meaning}
            for name, reducer in words.REDUCERS.items()
        },
        "effects": {
            spelt: {"meaning": effect.meaning, "phases": _phase_names(effect.phases)}
            for spelt, effect in EFFECTS.items()
        },
    }


def plugin_words(name: str, plugin: type) -> Json:
    """The words that a plugin adds. Each means what the first paragraph of its docstring says."""
    added, views = words_of(plugin, name), {}
    for own_name, method in word_methods(plugin).items():
        meaning = " ".join((getdoc(method) or f"A word of {name}.").split("\n\n")[0].split())
        whole_name, word = f"{name}.{own_name.lower()}", added[own_name.lower()]
        views[whole_name] = _word_view(replace(word, meaning=meaning), spelling(whole_name, word))
    return views


def _word_view(word: Word, spelt: str) -> Json:
    return {
        "spelling": spelt,
        "kind": word.kind.value,
        "meaning": word.meaning,
        "phases": _phase_names(word.phases),
    }


def _phase_names(bits: int) -> list[str]:
    """A file's `score` counts as a phase."""
    return phases.names(bits) + (["score"] if bits & phases.SCORE else [])
