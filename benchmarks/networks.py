"""Trains the networks that come with ludo-kit, and writes their index. It needs the `fast` extra.

Training is reckoned in games from a fixed seed, so each run gives the same files.
"""

import argparse
import gzip
import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import ludo_kit
from ludo_kit.bots.lumi.digest import facts_of
from ludo_kit.bots.lumi.shipped import FOLDER, INDEX, WEIGHT_STEP, read_shipped
from ludo_kit.cli.options import open_ruleset


class Recipe(NamedTuple):
    preset: str
    games: int
    units: int = 32
    players: int | None = None
    mixes: tuple[str, ...] = ()  # of switches, under which `strength.py switches` finds it helps
    divisors: tuple[tuple[str, str], ...] = ()  # variables, with what those multiply them by

    @property
    def name(self):
        return f"{self.preset}_for_{self.players}" if self.players else self.preset


CLASSIC_MIXES = (
    "three_sixes_forfeit unplayable_six_rolls_again three_tries",
    "play_for_places must_capture",
    "bounce_back exact_roll_to_finish",
    "need_six_to_enter",
    "exact_roll_to_finish need_six_to_enter must_capture three_tries",
)
RECIPES = [
    Recipe("aeroplane", 3200),
    Recipe("american", 3900),
    Recipe(
        "backgammon",
        160_000,
        units=80,
        mixes=("doubling_cube",),
        divisors=(("player.at_stake", "game.stake"),),
    ),
    Recipe("barricade", 2100),
    Recipe("chowka_bhara", 6800),
    Recipe("classic", 20_000, mixes=CLASSIC_MIXES),
    Recipe("classic", 7700, players=2),
    Recipe("classic", 9400, players=3),
    Recipe("danish", 4300),
    Recipe("ghanaian", 1800),
    Recipe("ludo_fighters", 21_000),
    Recipe("ludo_fighters", 7700, players=2),
    Recipe("marble_race", 5200),
    Recipe("nigerian", 28_000),
    Recipe("pachisi", 2200),
    Recipe("parchis", 3100),
    Recipe("parques", 4900),
    Recipe("points", 3600),
    Recipe("quick", 8300),
    Recipe("royal_ur", 3800),
    Recipe("senet", 1800),
    Recipe("six_players", 980),
    Recipe("slide_race", 14_000),
    Recipe("team_up", 2800),
    Recipe("tock", 970),
    Recipe("yut", 5800),
]


def switched(preset, *switches):
    """The preset with those switches or house rules the other way."""
    rules = ludo_kit.load(preset)
    in_force = {name for name, it in (rules.rules | rules.plugins).items() if it.enabled}
    on, off = ([it for it in switches if (it in in_force) == is_on] for is_on in (False, True))
    return open_ruleset(preset, on=on, off=off)


def train(recipe):
    with TemporaryDirectory() as folder:
        file = Path(folder, "lumi.json")
        sizes = {"players": recipe.players, "games": recipe.games, "units": recipe.units}
        ludo_kit.train(recipe.preset, file, seed=1, **sizes)
        write(recipe.name, json.loads(file.read_bytes())["rules"][0])


def write(name, entry):
    """Small whole numbers compress to about a byte each."""

    def whole(rows):
        return [[round(weight / WEIGHT_STEP) for weight in row] for row in rows]

    kept = {key: entry[key] for key in ("players", "games", "trusts", "scales", "outputs")}
    kept["inputs"] = {
        block: [row if any(row) else [] for row in whole(rows)]
        for block, rows in entry["inputs"].items()
    }
    text = json.dumps(kept, separators=(",", ":"))
    (FOLDER / f"{name}.json.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


def about(recipe):
    rules = ludo_kit.load(recipe.preset)
    facts, leeway = facts_of(rules), set()
    for switch in " ".join(recipe.mixes).split():
        leeway |= facts ^ facts_of(switched(recipe.preset, switch))
    return {
        "seats": list(map(rules.board.players.index, read_shipped(recipe.name)["players"])),
        "facts": " ".join(sorted(facts)),
        "leeway": " ".join(sorted(leeway)),
        "divisors": dict(recipe.divisors),
    }


def index():
    return json.dumps({recipe.name: about(recipe) for recipe in RECIPES}, indent=1) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="only these networks")
    parser.add_argument("--index", action="store_true", help="train none, as after a reworded hook")
    given, recipes = parser.parse_args(), {recipe.name: recipe for recipe in RECIPES}
    if unknown := set(given.names) - recipes.keys():
        parser.error(f"there is no network {min(unknown)}")
    for name in () if given.index else given.names or recipes:
        print(name, flush=True)
        train(recipes[name])
    INDEX.write_text(index(), encoding="utf-8", newline="\n")


if __name__ == "__main__":
    main()
