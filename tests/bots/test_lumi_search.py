"""Lumi in games with choices, chance, partners and scores."""

import json
from functools import cache

import pytest

import playing
from ludo_kit import Game, choose, hint
from ludo_kit.cli.options import open_ruleset
from ludo_kit.native.fingerprint import fingerprint
from ludo_kit.native.layout import Layout
from ludo_kit.simulation.engines import new_batch
from ludo_kit.simulation.plan import Plan
from playing import act, set_up

LEVELS = ["lumi", "lumi:hard"]

# Lumi studies each new ruleset, so the cases of one test share theirs.
with_hook = cache(playing.with_hook)


@cache
def house(*names, base="classic"):
    return open_ruleset(base, on=list(names))


@cache
def scored(hook, score, *state):
    rules = {"house": {"hook": hook, "state": list(state)}}
    return open_ruleset("classic", settings=[f"rules={json.dumps(rules)}", f"score={score}"])


def pick(game, bot="lumi"):
    return str(choose(game, bot))


@pytest.mark.parametrize("bot", LEVELS)
def test_lumi_rerolls_only_a_poor_roll(bot):
    game = act(set_up(house("rerolls"), red=[20], yellow=[20]), 1)
    assert pick(game, bot) == "reroll"
    assert pick(act(set_up(house("rerolls"), red=[20], yellow=[47]), 1), bot) == "20 to 21"


def test_lumi_keeps_a_reroll_for_more_than_a_small_gain():
    game = set_up(house("rerolls"), red=[3, 5, 7, 11], yellow=[])
    assert pick(act(game, 3)) != "reroll"


def test_lumi_lays_a_mine_before_rivals_and_not_before_its_own_pieces():
    rules = house("mines")
    assert pick(act(set_up(rules, red=[18], yellow=[40, 42]), 2)) == "mine with red 18"
    assert "18" not in pick(act(set_up(rules, red=[14, 16, 18], yellow=[]), 5)).partition("red")[2]


CLASSES = """on decide for n in 1..3 if {0}.class == 0 then offer pick with n
    on choose then set {0}.class = move.number"""


@pytest.mark.parametrize("bot", ["leader", "greedy", "lumi:easy", *LEVELS])
@pytest.mark.parametrize("owner", ["player", "game"])
def test_a_bot_picks_the_class_without_which_it_cannot_walk(bot, owner):
    hook = f"{CLASSES} on check if {owner}.class == 0 then forbid".format(owner)
    game = Game(with_hook(hook, state=(f"{owner}.class",)), players=2, seed=1)
    for _ in range(20):
        game.play(choose(game, bot)) if game.legal_moves() else game.roll()
    assert "pick" in str(game.history)


@pytest.mark.parametrize("more", ["", "on check if player.class == 0 then forbid"])
def test_lumi_varies_among_classes_that_look_alike(more):
    rules = with_hook(f"{CLASSES} {more}".format("player"), state=("player.class",))
    games = (Game(rules, position={"red": [5], "blue": []}, turn="red", seed=n) for n in range(20))
    picks = {pick(act(game, 2)) for game in games}
    assert picks == {"pick with 1", "pick with 2", "pick with 3", *([] if more else ["5 to 7"])}


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize("on", [[], ["doubling_cube"]])
def test_lumi_leaves_the_checkers_that_most_rolls_bear_off(bot, on):
    """22 and 24 come off with 34 rolls of 36, and two on 23 with 26."""
    game = set_up(
        house(*on, base="backgammon"), white={19: 1, 23: 1, 25: 13}, black={24: 5, 25: 10}
    )
    act(game, *["no_double"] * len(on), (3, 1))
    for _ in range(2):
        game.play(choose(game, bot))
    assert game.position["white"][:2] == (22, 24)


def test_lumi_shields_only_a_piece_in_danger():
    assert pick(act(set_up(house("shields"), red=[30], yellow=[2]), 1)) == "shield with red 30"
    assert pick(act(set_up(house("shields"), red=[30], yellow=[10] * 4), 1)) == "30 to 31"


@pytest.mark.parametrize("bot", LEVELS)
def test_a_choice_that_changes_nothing_is_never_taken(bot):
    rules = with_hook("on decide then offer ponder on land then send piece to yard")
    assert pick(act(set_up(rules, red=[30]), 2), bot) == "30 to 32"
    assert pick(act(set_up(rules, red=[]), 2), bot) == "pass"


@pytest.mark.parametrize("bot", LEVELS)
def test_a_choice_that_always_gains_does_not_loop(bot):
    hook = """on decide for p in player.pieces if p.step > 0 then offer gift with p
        on choose then set player.gifts += 1
        on turn_end then end game"""
    game = act(set_up(scored(hook, "player.gifts", "player.gifts"), red=[30]), 2)
    while not game.over:
        game.play(choose(game, bot))
    assert game.winner == "red"
    assert 0 < game.scores["red"] < 100


@pytest.mark.parametrize(("bad_draws", "move"), [(1, "10 to 12"), (5, "30 to 32")])
def test_lumi_averages_over_random_and_cannot_foresee_it(bad_draws, move):
    rules = with_hook(
        f"""on land if move.target == 12 then set turn.toss = random(6)
        on land if move.target == 12 and turn.toss <= {bad_draws} then send piece to yard
        on land if move.target == 12 and turn.toss > {bad_draws} then send piece to 22""",
        state=("turn.toss",),
    )
    position = {"red": [10, 30], "yellow": []}
    games = (Game(rules, position=position, turn="red", seed=seed) for seed in range(20))
    assert {pick(act(game, 2)) for game in games} == {move}


def test_lumi_passes_over_a_move_that_may_fail():
    rules = with_hook("on land if move.origin == 28 and random(6) == 6 then grant 1 / 0")
    assert pick(act(set_up(rules, red=[10, 28], yellow=[5]), 3)) == "10 to 13"


@pytest.mark.parametrize("bot", LEVELS)
@pytest.mark.parametrize(("rival", "ends"), [(20, True), (50, False)])
def test_lumi_ends_the_game_only_when_ahead(bot, rival, ends):
    hook = "on decide then offer stop on choose then end game"
    rules = scored(hook, "sum(p.step for p in player.pieces)")
    assert (pick(act(set_up(rules, red=[30], yellow=[rival]), 2), bot) == "stop") == ends


def test_lumi_plays_for_the_score():
    hook = """on land if move.target == {} then set player.coins += 20
        on turn_end if player.coins > 99 then end game"""
    for target in 12, 32:
        rules = scored(hook.format(target), "player.coins", "player.coins")
        found = hint(act(set_up(rules, red=[10, 30]), 2))
        assert (found.move.target, found.reason) == (target, "It adds 20 to the score.")


def test_lumi_plays_a_partners_pieces():
    rules = house("roll_for_partner", base="team_up")
    game = set_up(rules, red=[57] * 4, green=[], yellow=[2, 20], blue=[10])
    found = hint(act(game, 3))
    assert str(found.move) == "yellow 20 to 23"
    assert found.reason == "It moves yellow's piece and captures blue."


def test_lumi_makes_a_point_in_backgammon():
    game = act(Game("backgammon", turn="white", seed=1), (3, 1))
    for _ in range(2):
        game.play(choose(game))
    assert game.position["white"].count(20) == 2


@pytest.mark.parametrize(
    ("rule", "position", "roll", "reason"),
    [
        ("rerolls", {"red": [20], "yellow": [20]}, 1, "gives up this roll for a new one"),
        ("shields", {"red": [30], "yellow": [2]}, 1, "protects a piece that a rival could capture"),
        ("may_pass", {"red": [35], "yellow": [4, 5, 6, 7]}, 1, "moves nothing"),
        ("pairs", {"red": [20, 20]}, 3, "takes another piece along"),
        ("two_dice", {"red": [5, 16], "yellow": [47]}, (1, 4), "the rest of the roll capture"),
    ],
)
def test_a_hint_explains_the_new_kinds_of_move(rule, position, roll, reason):
    assert reason in hint(act(set_up(house(rule), **position), roll)).reason


def test_a_hint_claims_no_escape_for_a_piece_that_was_safe():
    game = set_up(house("shields"), {"red.shields": 1}, red=[30, 2], yellow=[50, 1])
    game = act(game, 5, "shield with red 30")
    assert "takes a piece out" not in hint(game).reason
    for roll in (6, 5), (6, 4), (5, 2):
        assert "takes a piece out" not in hint(act(Game("backgammon", turn="white"), roll)).reason


def test_what_a_switch_teaches_lumi_needs_no_new_compile():
    rulesets = house(), house("capture_to_finish")
    plans = [Plan.checked(rules, None, "lumi", False, 1, 100) for rules in rulesets]
    assert len({fingerprint(Layout(new_batch(plan, native=True))) for plan in plans}) == 1


@pytest.mark.parametrize(("phase", "actions"), [("turn", ()), ("land", (1, "5 to 6"))])
def test_an_answer_is_not_said_to_give_up_a_roll_or_a_move(phase, actions):
    offers = "on ask for n in 1..2 if question is price then offer bid with n"
    game = act(set_up(with_hook(f"on {phase} then ask price {offers}"), red=[5]), *actions)
    assert (game.question, hint(game).reason) == ("price", "It leaves the best chances.")


def test_a_setback_is_not_given_as_a_reason():
    rule = "on arrive if move.origin == 10 then jump to move.target - 1"
    rule += "\non land if move.origin == 30 then lose"
    found = hint(act(set_up(with_hook(rule), red=[10, 30], yellow=[]), 4))
    assert (str(found.move), found.reason) == ("10 to 13", "It gains the most for the risk.")
