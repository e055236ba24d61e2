"""Finds Lumi's weights again, from a first guess, and writes them into the package.

It climbs one weight at a time, judging by the share of games that Lumi wins against `greedy` over
several presets. The games are seeded, so the result is always the same. It needs the
`fast` extra.
"""

import json
from dataclasses import asdict, replace
from statistics import fmean

import ludo_kit
from ludo_kit.bots.lumi.builders import new_appraiser
from ludo_kit.bots.lumi.tables import WEIGHTS_FILE, Weights
from ludo_kit.native.compiling import compiled
from ludo_kit.ruleset.model import program_of
from ludo_kit.simulation.batch import ROWS
from ludo_kit.simulation.engines import new_batch
from ludo_kit.simulation.plan import Plan

PRESETS = ("classic", "ludo_fighters", "quick", "german", "danish")
SEED = 777  # not one that the strength table uses
BATCHES = 4
FACTORS = (2.0, 1.5, 1.25)
START = Weights(
    waiting=0.5,
    hazard=0.01,
    shelterless=2.0,
    threat=0.7,
    chase=0.3,
    warning=0.5,
    tempo=1.0,
    luck=20.0,
    reserve=0.3,
)


def win_share(ruleset, weights):
    plan = Plan.checked(ruleset, 4, "lumi,greedy,greedy,greedy", False, SEED, 100_000)
    match = new_batch(plan, native=True)
    match.bots.tree.appraiser = new_appraiser(program_of(ruleset), match.machine.teams, weights)
    records, wins = compiled(match), 0
    for batch in range(BATCHES):
        records[0].first_game, records[0].games = batch * ROWS, ROWS
        records.run()
        wins += sum(1 / bits.bit_count() for bits in records[0].winners if bits > 0 and bits & 1)
    return wins / (BATCHES * ROWS)


def main():
    rulesets = [ludo_kit.load(name) for name in PRESETS]

    def score(weights):
        return fmean(win_share(ruleset, weights) for ruleset in rulesets)

    best, highest = START, score(START)
    for factor in FACTORS:
        for name in asdict(START):
            for change in factor, 1 / factor:
                tried = replace(best, **{name: round(getattr(best, name) * change, 4)})
                if (share := score(tried)) > highest:
                    best, highest = tried, share
                    break
            print(f"{highest:.2%} {best}", flush=True)
    WEIGHTS_FILE.write_text(json.dumps(asdict(best), indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
