"""The digest by which a trained network knows its rules, and the one that the first release gave.

A digest reads the text of each hook. `first_release.json` therefore has, for each bundled file
that has changed since, the `hooks` that it had (`null` for a new rule) and what it `lacked`.
"""

import json
import re
from collections.abc import Container, Iterator, Mapping
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path
from typing import Any

from ludo_kit.core.position import SQUARE_SCOPE
from ludo_kit.documents.bundled import PRESETS, presets
from ludo_kit.ruleset.bundled_files import bundled_house_rules, read_bundled
from ludo_kit.ruleset.compile.program import Program
from ludo_kit.ruleset.model import Plugin, Ruleset, in_force, origin_of, program_of
from ludo_kit.ruleset.versions import earlier_options

Json = dict[str, Any]


@lru_cache(maxsize=16)
def digest_of(ruleset: Ruleset) -> str:
    """A digest of what decides play: not of wording, colours, examples or rules that are off."""
    return _digest(ruleset, {})


def facts_of(ruleset: Ruleset) -> frozenset[str]:
    """`digest_of` in parts: a short digest for each rule, first value and setting, and the rest."""
    *rest, rules, starts = _facts(ruleset, _hooks(ruleset), _plugins_in_play(ruleset), {}, {})
    parts = [rest, *rules, *starts.items(), *_settings(ruleset).items()]
    return frozenset(_hash(part, 8) for part in parts)


def digests_before_upgrades(ruleset: Ruleset, names: Json | None) -> Iterator[str]:
    """The digests that the rules may have had, when their plugins had options of those `names`."""
    for options in earlier_options(ruleset, names):
        yield _digest(ruleset, options)
        yield _first_digest(ruleset, options)


@lru_cache(maxsize=16)
def first_digest_of(ruleset: Ruleset) -> str:
    """The digest that the first release gave for the same file and switches.

    Only what the bundled files have gained is undone, so a user's own edits still change it.
    """
    return _first_digest(ruleset, {})


def _digest(ruleset: Ruleset, plugin_options: Json) -> str:
    plugins, settings = _plugins_in_play(ruleset), _settings(ruleset)
    return _hash(_facts(ruleset, _hooks(ruleset), plugins, settings, plugin_options))


def _first_digest(ruleset: Ruleset, plugin_options: Json) -> str:
    hooks, settings = _hooks(ruleset), _settings(ruleset)
    for name, file, rule in _bundled_rules_in(ruleset):
        first = _first_release().get(name, {})
        if rule in hooks:
            hooks[rule] = first.get("hooks", {}).get(rule, file["rules"][rule]["hook"])
        gained = first.get("lacked", {}) | _definitions(file)
        settings = {key: value for key, value in settings.items() if value != gained.get(key)}
    hooks = {rule: hook for rule, hook in hooks.items() if hook}
    options = _first_options(ruleset) | plugin_options
    return _hash(_facts(ruleset, hooks, ruleset.plugins, settings, options))


def _first_options(ruleset: Ruleset) -> Json:
    """`one_enters` replaced the even faces of `aeroplane`, where it now adds to them."""
    entering = ruleset.rules.get("need_six_to_enter")
    is_included = any(it.name == "one_enters" for it in origin_of(ruleset).resolved.house_rules)
    if is_included and entering and entering.options == {"faces": [1, 2, 4, 6]}:
        return {entering.name: {"faces": [1, 6]}}
    return {}


def _hash(facts: object, length: int = 32) -> str:
    return sha256(json.dumps(facts, sort_keys=True, default=str).encode()).hexdigest()[:length]


def _facts(
    ruleset: Ruleset,
    hooks: Mapping[str, str],
    plugins: Container[str],
    settings: Json,
    options: Json,
) -> list[Any]:
    """Of the rules and plugins that are on, only those in `hooks` and `plugins` count."""
    board, program, dice = ruleset.board, program_of(ruleset), ruleset.dice
    steps = range(program.track.lowest, board.home + 1)
    newer = {key: value for key, value in settings.items() if key != "score"}
    return [
        [[(board.square(p, step), board.tags(p, step)) for step in steps] for p in board.players],
        [program.track.jumps[step] for step in steps],
        [program.setups.get(player, ruleset.setup) for player in board.players],
        [ruleset.pieces, ruleset.teams, program.roll_for],
        [dice.faces, dice.weights, dice.count, dice.play],
        settings.get("score", "").split(),
        [
            (
                it.name if isinstance(it, Plugin) else hooks[it.name].split(),
                options.get(it.name, dict(it.options)),
            )
            for it in in_force(ruleset)
            if it.name in (plugins if isinstance(it, Plugin) else hooks)
        ],
        dict(_starts(program)),
        *([newer] if newer else []),  # so a ruleset with none of them keeps its first digest
    ]


def _hooks(ruleset: Ruleset) -> dict[str, str]:
    return {name: rule.hook for name, rule in ruleset.rules.items() if rule.enabled}


def _plugins_in_play(ruleset: Ruleset) -> set[str]:
    """Those that a turn calls or a hook names, unlike one that only offers a bot or an effect."""
    called = {name for name, _ in program_of(ruleset).called_plugins.values()}
    text = " ".join([*_hooks(ruleset).values(), *map(str, _settings(ruleset).values())])
    return called | (ruleset.plugins.keys() & re.findall(r"\w+", text.lower()))


def _settings(ruleset: Ruleset) -> Json:
    """The score, the goal, a shared opening and the definitions in use, of those that it has."""
    program = program_of(ruleset)
    score = program.score.text if program.score else ""
    found: Json = {"score": score, "goal": program.goal, "shared_roll": program.shares_opening}
    unused = _definitions({"define": origin_of(ruleset).resolved.document.get("define", {})})
    text = " ".join([score, *_hooks(ruleset).values()])
    while used := unused.keys() & {f"{word}()" for word in re.findall(r"\w+", text.lower())}:
        found |= {key: unused.pop(key) for key in used}
        text = " ".join(word for key in used for word in found[key])
    return {key: value for key, value in found.items() if value}


def _definitions(file: Json) -> Json:
    """The words of each, heading included, under `name()`."""
    return {
        heading.partition("(")[0].strip().lower() + "()": f"{heading} {_text(body)}".split()
        for heading, body in file.get("define", {}).items()
    }


def _text(body: str | Json) -> str:
    return body if isinstance(body, str) else json.dumps(body, sort_keys=True)


def _starts(program: Program) -> Iterator[tuple[str, int | tuple[int, ...]]]:
    """The first values that are not 0. A square's are listed only if they differ by square."""
    for name, variable in program.memory.variables.items():
        width = len(program.track.tags) - 1 if variable.scope == SQUARE_SCOPE else 1
        first = variable.slot + (variable.scope == SQUARE_SCOPE)  # past the square off the route
        values = program.memory.starts[first : first + width]
        if any(values):
            yield name, values if len(set(values)) > 1 else values[0]


def _bundled_rules_in(ruleset: Ruleset) -> Iterator[tuple[str, Json, str]]:
    """Each rule whose hooks are a bundled file's, after the name and content of that file."""
    own = origin_of(ruleset).resolved.document.get("rules", {})
    for name, file in _bundled_files().items():
        for rule, entry in file.get("rules", {}).items():
            if rule in own and _hooks_of(entry) == _hooks_of(own[rule]):
                yield name, file, rule


def _hooks_of(entry: object) -> object:
    return isinstance(entry, dict) and (entry.get("hook"), entry.get("adapt_to"))


@cache
def _bundled_files() -> dict[str, Json]:
    files = {name: read_bundled(PRESETS / f"{name}.yaml", "ruleset") for name in presets()}
    return {name: file.plain() for name, file in (files | bundled_house_rules()).items()}


@cache
def _first_release() -> Json:
    found: Json = json.loads(Path(__file__).with_name("first_release.json").read_bytes())
    return found
