"""The first release's routes still answer with its keys, and values of the same types."""

from pathlib import Path

import ludo_kit

FAILING_EXAMPLE = "extends: classic\nexamples:\n- play: [roll 1]\n  expect: {turn: red}"


def shapes(path, value):
    yield f"{path}: {type(value).__name__}"
    if isinstance(value, dict):
        for key, item in value.items():
            yield from shapes(f"{path}.{'N' if key.lstrip('-').isdigit() else key}", item)
    elif isinstance(value, list):
        for item in value:
            yield from shapes(f"{path}[]", item)


def answers(table):
    yield "setup", table.post("setup", ruleset="ludo_fighters")
    faulty = {"two_dice": {"doubles_limit": -1}}
    yield "setup", table.post("setup", ruleset="ludo_fighters", plugins=faulty)
    position = {"red": [28, 57, 57, 57], "yellow": [5]}
    start = ludo_kit.Game("ludo_fighters", position=position, turn="red", seed=1)
    start.roll(3)
    game = table.load(start)
    yield "table", table.get(f"games/{game}")
    yield "hint", table.act(game, "hint")
    state = table.act(game, "move", move=0)
    while state["turn"]:
        yield "state", state
        state = table.act(game, "move", move=0) if state["moves"] else table.act(game, "roll")
    yield "state", state
    yield "version", table.get(f"games/{game}/version")
    yield "state", table.act(game, "undo")
    yield "rematch", table.post(f"games/{game}/rematch")
    yield "menu", table.get("menu")
    yield "source", table.get("rulesets/classic/source")
    yield "check", table.post("draft/check", draft=FAILING_EXAMPLE)
    yield "check", table.post("draft/check", draft="extends: nothing")


def test_the_released_keys_stay(table):
    released = Path(__file__).with_name("released_answers.txt").read_text().splitlines()
    now = {shape for name, answer in answers(table) for shape in shapes(name, answer)}
    assert sorted(set(released) - now) == []
