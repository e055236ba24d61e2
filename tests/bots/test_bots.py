from contextlib import suppress
from functools import partial

import pytest

import ludo_kit
from ludo_kit import BotError, Game, choose, hint
from ludo_kit.core.cloning import clone
from ludo_kit.game.model import session_of
from ludo_kit.simulation.summary import results_of
from playing import act, play_on, seen, set_up, with_hook


def pick(game, bot="lumi"):
    return str(choose(game, bot))


def test_leader_and_greedy():
    game = act(set_up(red=[2, 28, 40], yellow=[5]), 3)
    assert (pick(game, "leader"), pick(game, "greedy")) == ("40 to 43", "28 to 31")
    assert pick(act(set_up(red=[2, 28, 40]), 3), "greedy") == "40 to 43"


def test_random_is_uniform_over_the_moves_and_not_the_pieces():
    rules = ludo_kit.load("classic")
    games = (Game(rules, position={"red": [9], "blue": []}, turn="red", seed=n) for n in range(600))
    assert [pick(act(game, 6), "random") for game in games].count("0 to 1") == pytest.approx(
        300, abs=45
    )


@pytest.mark.parametrize("bot", ["lumi", "lumi:hard"])
def test_lumi_captures_flees_and_wins(bot):
    assert pick(act(set_up(red=[10, 18], yellow=[47]), 3), bot) == "18 to 21"
    assert pick(act(set_up(red=[9, 49], yellow=[20]), 3), bot) == "49 to 52"
    game = set_up("quick", state={"red.captures": 1}, red=[18, 54], yellow=[47])
    assert pick(act(game, 3), bot) == "54 to 57"


@pytest.mark.parametrize(
    "punishment",
    [
        "send piece to yard",
        "set player.skips = 3 "
        "on turn if player.skips > 0 then set player.skips = player.skips - 1, end turn",
    ],
)
def test_lumi_avoids_what_a_house_rule_punishes(punishment):
    favourite = choose(act(set_up(red=[3, 15]), 2))
    rules = with_hook(
        f"on land if move.target == {favourite.target} then {punishment}", state=["player.skips"]
    )
    assert choose(act(set_up(rules, red=[3, 15]), 2)) != favourite


def test_lumi_plans_two_dice_together():
    game = act(
        set_up(ludo_kit.load("classic", plugins=["two_dice"]), red=[5, 16], yellow=[47]), (1, 4)
    )
    for _ in range(2):
        game.play(choose(game))
    assert game.position["yellow"] == (0, 0, 0, 0)


def test_lumi_plays_for_its_team():
    """Red can capture green or blue, equally far on. It takes the one behind its partner."""
    for partner, rescue in (7, "28 to 31"), (33, "2 to 5"):
        game = set_up("team_up", red=[28, 2], green=[18], yellow=[partner], blue=[18])
        assert pick(act(game, 3)) == rescue


def test_lumi_wins_for_a_team_whose_first_seat_is_empty():
    rules = ludo_kit.loads("extends: quick\nteams: [[red, yellow], [green, blue]]")
    game = set_up(rules, state={"yellow.captures": 1}, yellow=[18, 54], green=[8])
    assert pick(act(game, 3)) == "54 to 57"


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["lumi:easy", "lumi", "lumi:hard"])
def test_lumi_is_repeatable_and_leaves_the_game_alone(bot):
    game = play_on(Game("parchis", seed=2), 200)
    while len(game.legal_moves()) < 2:
        play_on(game, 1)
    before = seen(game)
    assert choose(game, bot) == choose(game.copy(), bot)
    assert seen(game) == before


def test_a_bot_cannot_see_the_dice_to_come():
    def peek(copy):
        move = copy.legal_moves()[0]
        futures.append(play_on(copy, 60).events)
        return move

    game, futures = act(set_up(red=[5]), 2), []
    choose(game, peek)
    assert futures[0] != play_on(game, 60).events


def test_a_bot_that_raises_or_cheats_is_named():
    def broken(game):
        return 1 / 0

    def cheat(game):
        return "5 to 57"

    game = act(set_up(red=[5]), 2)
    with pytest.raises(BotError, match=r"test_bots.py:\d+.*`broken`.*ZeroDivisionError"):
        choose(game, broken)
    with pytest.raises(BotError, match=r"in game 0 .*`cheat` picked an illegal move"):
        ludo_kit.simulate("classic", 2, bots=cheat)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"red": [10, 18], "yellow": [47]}, "It captures yellow."),
        ({"red": [9, 49], "yellow": [20]}, "It takes a piece out of a rival's reach."),
        ({"red": [9]}, "It is the only legal move."),
    ],
)
def test_a_hint_gives_its_reason(position, reason):
    assert ludo_kit.hint(act(set_up(**position), 3)).reason == reason


@pytest.mark.parametrize(("rival", "bar"), [("random", 0.73), ("greedy", 0.61)])
@pytest.mark.slow
def test_lumis_strength_in_classic(rival, bar):
    """Lumi wins 76% and 64%. Blind to threats, it would still win 64% and 53%."""
    bots = ["lumi", *[rival] * 3]
    summary = ludo_kit.simulate(
        "classic", 10_000, bots=bots, rotate=True, seed=1, engine="native", workers=1
    )
    assert summary.to_dict()["by_bot"][0]["interval"][0] > bar


@pytest.mark.slow
def test_lumi_plays_alike_on_both_engines():
    bots = "lumi:hard,lumi,lumi:easy,greedy"
    runs = [
        ludo_kit.simulate("classic", 2, bots=bots, seed=1, engine=e) for e in ("python", "native")
    ]
    assert (runs[1].engine, results_of(runs[0]).tally) == ("native", results_of(runs[1]).tally)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ludo_kit.presets())
def test_lumi_can_play_every_preset(preset):
    assert ludo_kit.simulate(preset, 1, bots="lumi", seed=1, engine="python").unfinished == 0


@pytest.mark.parametrize("use", ["keep", "copy", "play", "set"])
def test_a_function_bots_game_is_its_own_however_late_it_is_used(use):
    game, seen = Game("classic", position={"red": [5, 9, 0, 0], "yellow": [3, 0, 0, 0]}), []
    game.roll(2)
    before = game.copy()

    def bot(lent):
        move = lent.legal_moves()[0]
        seen.append(lent.copy() if use == "copy" else lent)
        if use == "play":
            lent.play(move)
            lent.undo()
        if use == "set":
            lent.metadata = {"mine": 1}
        return move

    game.play(choose(game, bot))
    game.roll()
    (kept,) = seen
    assert (kept.key(), kept.history) == (before.key(), before.history)
    assert kept.seed != game.seed
    assert (kept.metadata, game.metadata) == ({"mine": 1} if use == "set" else {}, {})
    choose(before, bot)
    assert seen[1].seed == kept.seed


@pytest.mark.parametrize("preset", ["classic", "points", "backgammon"])
def test_nothing_that_a_function_bot_calls_first_changes_the_real_game(preset):
    game = Game(preset, seed=1)
    while len(game.legal_moves()) < 2:
        game.play(game.legal_moves()[0]) if game.legal_moves() else game.roll()
    move, before = game.legal_moves()[0], clone(session_of(game).machine)
    arguments = {"play": [move], "describe": [move], "resign": [game.turn]}
    arguments |= {"hand": [game.turn], "seen_by": [game.turn]}

    def use(name, lent):
        with suppress(ludo_kit.IllegalAction):
            member = getattr(lent, name)
            if callable(member):
                member(*arguments.get(name, ()))
        return move

    for name in {name for name in vars(Game) if name[0] != "_"} - {"save", "load", "loads"}:
        choose(game, partial(use, name))
        assert clone(session_of(game).machine) == before, name


def test_the_simple_bots_go_by_progress_on_a_board_with_branches():
    game = act(set_up("yut", red=["d4", 18], blue=[]), 1)
    assert pick(game, "leader") == "18 to 19"


@pytest.mark.slow
def test_greedy_finishes_barricade():
    assert not ludo_kit.simulate("barricade", 1, bots="greedy", seed=1, max_rolls=600).unfinished


def test_lumi_takes_a_shortcut_and_rests_where_one_begins():
    assert str(choose(act(set_up("yut", red=[5], blue=[]), 3)).target) == "d4"
    assert pick(act(set_up("yut", red=[3, 6], blue=[]), 2)) == "3 to 5"


def test_a_hint_knows_of_a_rival_that_comes_by_a_branch():
    """Blue, on the corner at 10, reaches the centre only by the diagonal."""
    reasons = [hint(act(set_up("yut", red=["d4", 1], blue=[at]), 3)).reason for at in (10, 11)]
    assert ["out of a rival's" in reason for reason in reasons] == [True, False]
