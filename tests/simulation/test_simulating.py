"""A run measures its games as the manual defines."""

import json
import pickle
from collections import Counter

import numpy
import pytest

import ludo_kit
from ludo_kit import simulate
from ludo_kit.simulation import statistics
from ludo_kit.simulation.summary import results_of
from playing import with_hook


def test_the_figures_are_those_of_the_replayed_games():
    summary = simulate(
        "ludo_fighters",
        12,
        players="yellow,red,blue",
        bots="greedy,random,leader",
        rotate=True,
        seed=4,
    )
    games, found = [summary.replay(number) for number in range(12)], summary.to_dict()
    lengths = sorted(sum(event.kind == "roll" for event in game.events) for game in games)
    rolls = found["rolls"]
    assert (rolls["total"], rolls["median"], rolls["p95"]) == (
        sum(lengths),
        lengths[5],
        lengths[11],
    )
    assert Counter(found["wins"]) == Counter(game.winner for game in games)
    began = [next(event.player for event in game.events if event.kind == "turn") for game in games]
    assert found["by_order"][0]["wins"] == sum(
        g.winner == first for g, first in zip(games, began, strict=True)
    )
    greedy = [["yellow", "blue", "red"][number % 3] for number in range(12)]
    assert found["by_bot"][0]["wins"] == sum(
        g.winner == seat for g, seat in zip(games, greedy, strict=True)
    )
    captures = sum(event.kind == "capture" for game in games for event in game.events)
    assert found["fired"]["extra_roll_on_capture"] == captures


def test_lead_changes_and_real_choices_are_counted_as_defined():
    summary = simulate("team_up", 1, seed=3)
    game, leader, changes, choices = results_of(summary).plan.new_game(0), None, 0, 0
    while not game.over:
        game.roll()
        if game.awaiting == "move":
            choices += len(game.legal_moves()) > 1
            game.play(ludo_kit.choose(game, "random"))
            totals = {team: sum(sum(game.position[p]) for p in team) for team in game.ruleset.teams}
            ahead = max(totals, key=lambda team: (totals[team], team == leader))
            changes, leader = changes + (leader not in (None, ahead)), ahead
    found = summary.to_dict()
    assert found["lead_changes"]["mean"] == changes > 0
    assert found["real_choices"]["share"] == choices / found["rolls"]["total"]
    assert sum(found["wins"].values()) == 2


def test_a_rule_that_never_fires_and_a_game_that_never_ends_are_warned_of():
    found = simulate(
        with_hook("on land if move.count == 9 then win"), 3, seed=1, max_rolls=50
    ).to_dict()
    assert (found["unfinished"], found["rolls"]["total"], sum(found["wins"].values())) == (
        3,
        150,
        0,
    )
    assert "`house` never fired." in found["warnings"]
    assert "3 of 3 games were cut at 50 rolls" in found["warnings"][-1]


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (
            lambda: simulate("quick", 2.5),
            "`games` must be a whole number of at least 1, not `2.5`",
        ),
        (lambda: simulate("quick", workers=0), "`workers` must be"),
        (lambda: simulate("quick", max_rolls=None), "`max_rolls` must be"),
        (lambda: simulate("quick", seed=1.0), "`seed`"),
        (lambda: simulate("quick", engine=None), "there is no engine `None`"),
        (lambda: ludo_kit.compare(["quick", "quick"], "10"), "`games` must be .*, not `'10'`"),
        (lambda: ludo_kit.chances(ludo_kit.Game("quick"), float("inf")), "`playouts` must be"),
        (lambda: ludo_kit.train("quick", "unused.json", games=0.0), "`games` must be"),
        (lambda: ludo_kit.train("quick", "unused.json", units=10**6), "`units` .* from 1 to"),
    ],
)
def test_a_wrong_argument_is_named(call, said):
    with pytest.raises(ludo_kit.UsageError, match=said):
        call()


def test_numpys_numbers_are_whole_numbers():
    def played(whole):
        return json.dumps(simulate("quick", whole(2), seed=whole(1), max_rolls=whole(50)).to_dict())

    assert played(numpy.int64) == played(int)


def test_an_interruption_can_cross_to_another_process():
    assert pickle.loads(pickle.dumps(ludo_kit.Interrupted("so far"))).partial == "so far"


def test_intervals():
    assert statistics.share(5, 10)[2:] == pytest.approx((0.2366, 0.7634), abs=1e-4)
    assert statistics.mean(Counter([2, 4, 4, 6]))[:2] == pytest.approx((4, (8 / 3 / 4) ** 0.5))
    assert statistics.ratio(Counter([1, 3]), Counter([4, 4]), 16)[:2] == pytest.approx((0.5, 0.25))


def test_a_count_may_be_written_with_an_exponent():
    summary = simulate("quick", 1e1, max_rolls=1e5, engine="python", workers=1)
    assert repr(summary.games) == "10"
