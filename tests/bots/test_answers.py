"""The bots with questions, offers with an argument, `lose`, `start` and negative faces."""

from functools import cache

import pytest

import ludo_kit
import playing
from ludo_kit import Game, choose, hint
from ludo_kit.bots.lumi.study import study
from ludo_kit.cli.options import open_ruleset
from ludo_kit.ruleset.model import program_of
from playing import act, changed, set_up

LUMIS = ["lumi:easy", "lumi", "lumi:hard"]
BOTS = ["random", "leader", "greedy", *LUMIS]
CUBE = open_ruleset("backgammon", on=["doubling_cube"])

# Lumi studies each new ruleset, so the cases of one test share theirs.
with_hook = cache(playing.with_hook)


def picks(rules, bot, *actions, seeds=6, **position):
    """What the bot picks after those actions, under several seeds."""
    turn = next(iter(position))
    games = (Game(rules, position=position, turn=turn, seed=seed) for seed in range(seeds))
    return {str(choose(act(game, *actions), bot)) for game in games}


def race(white, black):
    """A position with no contact, in which each side has ten checkers on one step."""
    return {"white": {white: 10, 25: 5}, "black": {black: 10, 25: 5}}


@pytest.mark.parametrize("bot", BOTS[1:])
def test_a_bot_answers_for_the_side_that_is_asked(bot):
    rules = with_hook(
        """on land then ask favour of player.next
        on ask if question is favour then offer yours, offer mine
        on choose if move.way is yours then send red.leader to 50
        on choose if move.way is mine then send player.leader to 50"""
    )
    assert picks(rules, bot, 1, "5 to 6", seeds=3, red=[5], yellow=[5]) == {"mine"}


def test_lumi_expects_a_rival_to_answer_for_itself():
    rules = with_hook(
        """on land if move.target == 12 then ask fate of player.next
        on ask if question is fate then offer bless, offer curse
        on choose if move.way is bless then send last to 56
        on choose if move.way is curse then send last to yard"""
    )
    assert picks(rules, "lumi", 2, seeds=1, red=[10, 33], yellow=[]) == {"33 to 35"}


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("asking", ["on roll then ask nerve on ask", "on decide"])
def test_no_bot_gives_up_a_game_that_others_would_play_on(bot, asking):
    hook = f"{asking} then offer quit, offer stay on choose if move.way is quit then lose"
    seats = {"red": [5], "green": [50], "yellow": [50]}
    assert "quit" not in picks(with_hook(hook), bot, 1, **seats)


def test_random_picks_evenly_among_the_answers_that_do_not_give_up():
    rules = with_hook(
        """on turn then ask bet
        on ask for n in 1..4 then offer bid with n
        on choose if move.number < 3 then lose"""
    )
    games = (Game(rules, players=2, seed=seed) for seed in range(200))
    numbers = [choose(game, "random").number for game in games]
    assert set(numbers) == {3, 4}
    assert 75 < numbers.count(3) < 125


@pytest.mark.parametrize("bot", BOTS[1:5])
@pytest.mark.parametrize(
    "hook",
    [
        "on land then ask more on choose if move.way is one then ask more",
        "on turn then ask rest on choose if move.way is one then end turn",
        "on roll then ask keep on choose if move.way is one then drop counts, roll again",
    ],
)
def test_no_bot_stalls_on_a_question(bot, hook):
    rules = with_hook(f"{hook} on ask then offer one, offer other")
    game = set_up(rules, red=[50, 57, 57, 57], yellow=[50, 57, 57, 57])
    for _ in range(3000):
        if not game.over:
            game.play(choose(game, bot)) if game.legal_moves() else game.roll()
    assert game.winner


@pytest.mark.parametrize("bot", LUMIS)
@pytest.mark.parametrize(
    ("white", "black", "offer", "answer"),
    [(15, 15, "no_double", "take"), (15, 17, "no_double", "take"), (19, 15, "double", "drop")],
)
def test_lumi_doubles_when_well_ahead_and_drops_when_far_behind(bot, white, black, offer, answer):
    assert picks(CUBE, bot, seeds=3, **race(white, black)) == {offer}
    assert picks(CUBE, bot, "double", seeds=3, **race(white, black)) == {answer}


@pytest.mark.parametrize("bot", ["leader", "greedy"])
def test_the_simple_bots_never_double_and_always_take(bot):
    assert picks(CUBE, bot, seeds=1, **race(19, 15)) == {"no_double"}
    assert picks(CUBE, bot, "double", seeds=1, **race(19, 15)) == {"take"}


def test_a_hint_to_drop_speaks_of_points():
    found = hint(act(set_up(CUBE, **race(19, 15)), "double"))
    assert (str(found.move), found.reason) == ("drop", "It is worth the most points on average.")


def test_chances_are_not_swayed_by_random_drops():
    game = set_up(CUBE, white={24: 2, 25: 13}, black={15: 10, 25: 5})
    for asked in game, act(game.copy(), "double"):
        assert ludo_kit.chances(asked, 20, engine="python")["white"].share == 1


@pytest.mark.parametrize("asking", ["on roll then ask aim on ask", "on decide"])
def test_lumi_finds_the_best_of_many_squares(asking):
    rules = with_hook(
        f"""{asking} for s in squares if turn.shot == 0 then offer shoot with s
        on choose then set turn.shot = 1
        on choose for p in pieces_at(move.square) then send p to yard""",
        state=("turn.shot",),
    )
    game = act(set_up(rules, red=[40], yellow=[3, 48]), 1)
    assert len(game.legal_moves()) > 70
    game.play(hint(game).move)
    assert (game.position["red"][-1], game.position["yellow"][-1]) == (40, 3)


def test_lumi_puts_a_wall_in_a_rivals_way():
    rules = with_hook(
        """on turn then ask where
        on ask for s in squares then offer wall with s
        on choose then set move.square.wall = 1
        on check if any(square(s).wall == 1 for s in move.path) then forbid""",
        state=("square.wall",),
    )
    game = set_up(rules, red=[40, 57, 57, 57], yellow=[30, 57, 57, 57])
    ahead = [rules.board.square("yellow", step) for step in range(31, 38)]
    assert choose(game).square in ahead


def test_lumi_tries_numbers_whose_worth_shows_only_later():
    hook = "on turn then ask size on ask for n in 1..40 then offer go with n"
    game = set_up(with_hook(f"{hook} on choose then grant move.number"), red=[2, 57, 57, 57])
    assert choose(game).number == 40


def test_lumi_leaps_forward_and_never_to_behind_its_start():
    rules = with_hook(
        "on offer for s in (square(-1), square(12)) if not move.enters then offer leap to s"
    )
    assert picks(rules, "lumi", 1, seeds=1, red=[2], yellow=[]) == {"2 to 12 as leap"}


def test_lumi_captures_by_a_part():
    parts = with_hook("on offer for n in 1..4 if not move.enters then offer part by n")
    game = act(set_up(parts, red=[18], yellow=[46]), 5)
    while game.legal_moves():
        game.play(choose(game))
    assert max(game.position["yellow"]) == 0


def test_a_hint_does_not_claim_to_protect_a_rivals_piece():
    rules = with_hook(
        """on turn then ask whom
        on ask for p in rivals.pieces if p.step > 0 then offer banish with p
        on choose then send piece to yard"""
    )
    found = hint(set_up(rules, red=[18], yellow=[3, 46]))
    assert str(found.move) == "banish with yellow 46"
    assert "protects" not in found.reason


def studied(rules, teams=(0, -1, 2, -1)):
    return study(program_of(rules), teams)


def test_the_study_sees_past_questions_and_after_start():
    rules = with_hook(
        """on start then set game.pace = 2
        on turn then ask ready on ask then offer yes
        on aim if not move.enters then walk move.count * game.pace""",
        state=("game.pace",),
    )
    ends = [outcome.end for _, (outcome,) in studied(rules).walks[0][0][10]]
    assert ends == [12, 14, 16, 18, 20, 22]


def test_the_study_walks_negative_faces():
    walks = studied(changed(dice={"faces": [-1, 2, 6]})).walks[0][0]
    assert [outcome.end for _, (outcome,) in walks[10]] == [9, 12, 16]


def test_the_study_keeps_the_order_of_dice_only_where_it_matters():
    assert len(studied(ludo_kit.load("parques")).rolls) == 36
    assert len(studied(ludo_kit.load("backgammon"), (0, 1)).rolls) == 21


def test_partners_are_done_on_any_slot_of_a_goal():
    rules = changed("german", teams=[["red", "yellow"], ["green", "blue"]])
    assert studied(rules, (0, 1, 0, 1)).goal == 41
