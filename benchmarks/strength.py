"""How often each bot wins, with seats rotated and 95% intervals. It prints Markdown tables."""

import argparse
import time
from dataclasses import replace
from functools import partial

from networks import RECIPES, switched
from printing import heading, row

import ludo_kit
from ludo_kit.bots.registry import BUILT_IN
from ludo_kit.cli.options import open_ruleset
from ludo_kit.documents.bundled import house_rules
from ludo_kit.simulation.batch import ROWS
from ludo_kit.simulation.engines import NativeEngine
from ludo_kit.simulation.plan import Plan
from ludo_kit.simulation.results import Results

MATCHES = [("greedy", "random"), ("lumi:easy", "random")]
GAMES = 1200
OTHER_GAMES = {"classic": 6000, "ludo_fighters": 6000, "chowka_bhara": 4000, "german": 4000}
OTHER_GAMES |= dict.fromkeys(("backgammon", "tock"), 400)
HOUSE_GAMES = {"round_limit": 10_000}
BASES = {"partner_blocks": "team_up", "roll_for_partner": "team_up", "doubling_cube": "backgammon"}
TIMED_ANSWERS = 40
RIVALS = ("random", "greedy")


def contest(rules, strongest, players=None):
    """A function that tells how often one bot beats another. One compile serves all its calls.

    The bot plays one side, all of it if that is a team, and the rival plays the rest.
    """
    plan = Plan.checked(rules, players, strongest, True, 1, 10_000)
    engine = NativeEngine(plan)

    def wins(bot, rival, games):
        side = side_of(rules) if rules.teams else plan.players[:1]
        bots = tuple(bot if player in side else rival for player in plan.players)
        engine._batch.strategies[: len(bots)] = [BUILT_IN[it] for it in bots]  # noqa: SLF001
        first, *rest = (engine.play(range(games)[at : at + ROWS]) for at in range(0, games, ROWS))
        results = Results(replace(plan, bots=bots), sum(rest, first), games)
        return as_text(results.share(results.wins_by_bot()[0]).to_dict("share"))

    return wins


def side_of(rules):
    return rules.teams[0] if rules.teams else rules.board.players[:1]


def level(rules):
    return len(side_of(rules)) / len(rules.board.players)


def as_text(found):
    low, high = found["interval"]
    return f"{found['share']:.1%} ({low:.1%} to {high:.1%})"


def with_choices():
    return [name for name in ludo_kit.presets() if ludo_kit.load(name).pieces > 1]


def levels(_):
    heading("in `classic`", "against three", "games", "wins")
    wins = contest(ludo_kit.load("classic"), "lumi:hard")
    for bot, rival in MATCHES:
        row(f"`{bot}`", f"`{rival}`", "6,000", wins(bot, rival, 6000))


def presets(names):
    columns = "`lumi` against `random`", "`lumi` against `greedy`", "`lumi:hard` against `lumi`"
    heading("preset", "level", "games", *columns)
    for name in names or with_choices():
        rules, games = ludo_kit.load(name), OTHER_GAMES.get(name, GAMES)
        wins = partial(contest(rules, "lumi:hard"), games=games)
        found = *(wins("lumi", rival) for rival in RIVALS), wins("lumi:hard", "lumi")
        row(f"`{name}`", f"{level(rules):.0%}", f"{games:,}", *found)


def fewer(names):
    heading("preset", "players", "games", "`lumi:hard` against `lumi`")
    for recipe in RECIPES:
        if recipe.players and recipe.name in (names or [recipe.name]):
            wins = contest(ludo_kit.load(recipe.preset), "lumi:hard", recipe.players)
            found = wins("lumi:hard", "lumi", GAMES)
            row(f"`{recipe.preset}`", str(recipe.players), f"{GAMES:,}", found)


def switches(names):
    heading("network", "switched", "games", "`lumi:hard` against `lumi`")
    for recipe in RECIPES:
        for mix in recipe.mixes if recipe.name in (names or [recipe.name]) else ():
            wins = contest(switched(recipe.preset, *mix.split()), "lumi:hard", recipe.players)
            games = min(GAMES, OTHER_GAMES.get(recipe.preset, GAMES))
            named = ", ".join(f"`{name}`" for name in mix.split())
            row(f"`{recipe.name}`", named, f"{games:,}", wins("lumi:hard", "lumi", games))


def house(names):
    heading("`lumi` with", "level", "against `random`", "against `greedy`")
    for name in names or house_rules():
        rules = open_ruleset(BASES.get(name, "classic"), on=[name])
        wins, games = contest(rules, "lumi"), HOUSE_GAMES.get(name, GAMES)
        row(f"`{name}`", f"{level(rules):.0%}", *(wins("lumi", it, games) for it in RIVALS))


def thinking_times(preset, bot):
    """The seconds that the first answer takes, study included, and the longest after it."""
    game, times = ludo_kit.Game(ludo_kit.load(preset), seed=1), []
    while not game.over and len(times) < TIMED_ANSWERS:
        if game.awaiting == "roll":
            game.roll()
            continue
        began = time.process_time()
        move = ludo_kit.choose(game, bot)
        times += [time.process_time() - began] * (len(game.legal_moves()) > 1)
        game.play(move)
    return times[0], max(times[1:])


def times(names):
    heading("bot", "the first answer, with the study", "a later answer")
    for bot in "lumi", "lumi:hard":
        found = [thinking_times(name, bot) for name in names or with_choices()]
        row(f"`{bot}`", *(f"{max(seconds):.2f}" for seconds in zip(*found, strict=True)))


def main():
    parts = {part.__name__: part for part in (presets, levels, fewer, switches, house, times)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="?", choices=parts, help="by default, all of them")
    parser.add_argument("names", nargs="*", help="only these presets, networks or house rules")
    given = parser.parse_args()
    for name in [given.part] if given.part else parts:
        parts[name](given.names)


if __name__ == "__main__":
    main()
