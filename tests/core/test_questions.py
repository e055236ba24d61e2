"""Questions, offers with an argument, `lose`, and the phase `start`."""

import json
from dataclasses import dataclass

import pytest

import ludo_kit
from ludo_kit import Game, RuleError, RulesetError, hookimpl
from ludo_kit.game.model import session_of
from playing import act, changed, moves, seen, set_up, with_hook

STATE = ["game.n", "square.wall", "player.bid"]
BID = """
on ask for n in 1..2 if question is price then offer bid with n
on choose if question is price then set player.bid = move.number
on choose then set game.n = game.n * 10 + player.seat + 1
"""


def asking(hook, **position):
    return set_up(with_hook(hook + BID, state=STATE), **(position or {"red": [5]}))


def test_a_question_must_be_answered_before_play_goes_on():
    game = act(asking("on land then ask price"), 1, "5 to 6")
    assert (game.turn, game.question, moves(game)) == ("red", "price", ["bid with 1", "bid with 2"])
    assert (act(game, "bid with 2").turn, game.question, game.state["red.bid"]) == (
        "yellow",
        None,
        2,
    )


def test_questions_are_put_in_order_and_out_of_turn():
    game = act(asking("on land then ask price of player.next, ask price"), 6, "5 to 11")
    assert (game.turn, game.legal_moves()[0].player) == ("yellow", "yellow")
    before = seen(game)
    assert seen(Game.loads(game.dumps())) == seen(game.copy()) == before
    act(game, "bid with 1", "bid with 2")
    assert (game.state["game.n"], game.turn, game.awaiting) == (31, "red", "roll")
    game.undo()
    game.undo()
    assert seen(game) == before


def test_a_question_of_the_turn_comes_before_its_roll():
    game = asking("on turn then ask price")
    assert (game.question, act(game, "bid with 1").awaiting, game.turn) == ("price", "roll", "red")


def test_a_question_with_no_offer_is_dropped():
    assert (
        act(asking("on land then ask other\non pass then ask price"), 1, "5 to 6").turn == "yellow"
    )


def test_a_question_comes_before_the_end_of_the_turn_but_a_win_drops_it():
    game = act(asking("on land then end turn, ask price"), 6, "5 to 11")
    assert (game.question, act(game, "bid with 1").turn) == ("price", "yellow")
    assert act(asking("on land then ask price, win"), 1, "5 to 6").winner == "red"


def test_the_dice_concern_the_player_in_turn_and_a_win_the_one_who_answers():
    hook = """
    on land then ask price of yellow
    on choose if move.number == 1 then roll again else win
    """
    game = act(asking(hook), 1, "5 to 6")
    assert (act(game.copy(), "bid with 1").turn, act(game, "bid with 2").winner) == (
        "red",
        "yellow",
    )


def test_at_most_sixteen_questions_wait():
    act(asking("on roll for n in 1..16 then ask price"), 1)
    with pytest.raises(RuleError, match="16 that may wait"):
        act(asking("on roll for n in 1..17 then ask price"), 1)


def test_a_resignation_leaves_a_question_standing_unless_it_was_for_that_player():
    game = asking("on land then ask price of yellow", red=[5], green=[], yellow=[], blue=[])
    act(game, 6, "5 to 11").resign("green")
    assert (game.turn, game.question) == ("yellow", "price")
    game.resign("yellow")
    assert (game.turn, game.awaiting) == ("red", "roll")


def test_a_key_has_the_questions_that_wait():
    rules = with_hook("on roll then ask more, ask more of yellow, ask more\non ask then offer yes")
    game = act(set_up(rules, red=[5]), 1)
    assert len({game.key(), act(game, "yes").key(), act(game, "yes").key()}) == 3


def test_a_look_ahead_stops_at_a_question():
    hook = "on roll then require all\non land if move.count == 2 then ask price" + BID
    rules = changed(
        dice={"count": 2, "play": "each"}, rules={"house": {"hook": hook, "state": STATE}}
    )
    assert moves(act(set_up(rules, red=[54, 57, 57, 57]), (2, 6))) == ["54 to 56"]


def test_a_choice_about_a_square():
    hook = """
    on roll then ask wall
    on ask for s in (j9, b7, j9, last.square) if question is wall then offer build with s
    on choose if move.way is build then set move.square.wall = 1
    """
    game = act(set_up(with_hook(hook, state=STATE), red=[5]), 1)
    assert moves(game) == ["build with b7", "build with j9"]
    twin = game.copy()
    twin.play(json.loads(json.dumps(game.legal_moves()[0])))
    assert seen(act(game, "build with j9")) == seen(twin) == seen(Game.loads(game.dumps()))
    assert game.state["square.j9.wall"] == 1


def test_a_way_takes_one_kind_of_argument():
    with pytest.raises(RulesetError, match="one kind of argument"):
        with_hook("on decide then offer bid with 3, offer bid with j9")


def test_a_leap_spends_the_count_and_is_evaluated_like_a_walk():
    hook = """
    on offer for p in rivals.pieces then offer pounce to p.square
    on aim if move.way is pounce then walk 1 / 0
    on check if move.way is pounce and count(true for s in move.path) != 1 then forbid
    """
    game = act(set_up(with_hook(hook), red=[2, 57, 57], yellow=[5, 5, 9, 53]), 6)
    assert moves(game) == [
        *("0 to 1", "0 to 31 as pounce", "0 to 35 as pounce"),
        *("2 to 31 as pounce", "2 to 35 as pounce", "2 to 8"),
    ]
    (walk,) = [event for event in game.play("2 to 31 as pounce") if event.kind == "move"]
    assert (walk.path, walk.count, game.position["yellow"]) == ((31,), 6, (0, 0, 9, 53))


PARTS = "on offer for n in 0..9 if not move.enters then offer part by n\n"


def test_a_part_of_a_count_leaves_the_rest_waiting():
    rules = with_hook(f"{PARTS}on land then set game.n = move.count * 10 + move.rest", state=STATE)
    game = act(set_up(rules, red=[5]), 3)
    assert moves(game) == ["5 to 6 as part", "5 to 7 as part", "5 to 8"]
    assert (act(game, "5 to 6 as part").counts, game.state["game.n"]) == ((2,), 12)
    assert seen(Game.loads(game.dumps())) == seen(game)


def test_parts_of_two_counts_are_told_apart():
    rules = changed(dice={"count": 2, "play": "each"}, rules={"house": {"hook": PARTS}})
    game = act(set_up(rules, red=[5]), (2, 3))
    for move, entry in zip(game.legal_moves(), game.view()["moves"], strict=True):
        played = [game.copy() for _ in range(3)]
        for twin, given in zip(played, (move, entry, entry["text"]), strict=True):
            twin.play(given)
        assert len({twin.history for twin in played}) == 1
    assert act(game, "5 to 6 as part by 1 of 3").counts == (2, 2)


def test_a_count_is_played_only_once_its_rest_is():
    hook = f"{PARTS}on roll then require all\non check if piece == last then forbid"
    assert moves(act(set_up(with_hook(hook), red=[5]), 3)) == ["5 to 8"]
    assert len(moves(act(set_up(with_hook(hook), red=[5, 20]), 3))) == 6


def test_a_side_that_loses_takes_the_last_free_place():
    rules = with_hook(
        "on land if move.count == 1 then lose, set game.n = player.on_board", state=STATE
    )
    game = act(set_up(rules, red=[5, 57], green=[3], blue=[9]), 1, "5 to 6")
    assert (game.places, game.turn, game.state["game.n"]) == ({"red": 3}, "green", 1)
    assert game.position["red"] == (0, 0, 0, 57)
    act(game, 1, "3 to 4")
    assert (game.ranking, game.position["green"]) == (("blue", "green", "red"), (0, 0, 0, 4))


def test_a_win_stands_against_a_later_loss():
    assert act(set_up(with_hook("on land then win, lose"), red=[5]), 1, "5 to 6").winner == "red"
    assert act(set_up(with_hook("on land then lose, win"), red=[5]), 1, "5 to 6").winner == "yellow"


START = """
on start then set game.n = 7 + player.seat, emit begun
on start for p in pieces then send p to random(6)
"""


def test_start_runs_once_before_the_opening_unless_a_position_is_given():
    rules = with_hook(START, state=STATE)
    game = Game(rules, ["yellow", "green"], seed=3)
    kinds = [event.kind for event in game.events]
    assert (game.state["game.n"], kinds.count("begun")) == (8, 1)
    assert kinds.index("begun") < kinds.index("opening") < kinds.index("turn")
    assert all(0 < step < 7 for steps in game.position.values() for step in steps)
    assert seen(Game.loads(game.dumps())) == seen(game)
    assert set_up(rules, red=[5]).state["game.n"] == 0


def test_the_questions_of_start_come_before_the_opening():
    rules = with_hook("on start for who in players then ask price of who" + BID, state=STATE)
    game = Game(rules, 2, seed=3)
    assert (game.turn, "opening" in [event.kind for event in game.events]) == ("red", False)
    act(game, "bid with 1", "bid with 2")
    assert (game.state["game.n"], game.turn) == (13, Game("classic", 2, seed=3).turn)
    assert seen(Game.loads(game.dumps())) == seen(game)


@dataclass(frozen=True)
class Toll:
    """Whoever meets a rival swaps with it, and the rival may then name a toll or give up."""

    paid: ludo_kit.Variable = ludo_kit.state("game")
    toll: int = ludo_kit.question()
    pay: int = ludo_kit.way()
    hop: int = ludo_kit.way()

    @hookimpl
    def on_start(self, table):
        table.set(self.paid, 100)

    @hookimpl
    def on_offer(self, table, move):
        rival = table.leader(table.next_player(table.player))
        if rival >= 0 and table.streak() > 0:
            table.offer_leap(self.hop, table.squares[rival])

    @hookimpl
    def on_meet(self, table, move):
        table.swap(move)

    @hookimpl
    def on_land(self, table, move):
        if move.way == self.hop:
            table.ask(self.toll, table.next_player(table.player))

    @hookimpl
    def on_ask(self, table):
        for number in range(30):
            table.offer_with_number(self.pay, number)

    @hookimpl
    def on_choose(self, table, move):
        table.set(self.paid, table.get(self.paid) + move.number)
        if move.number == 0:
            table.lose()


def test_a_plugin_has_the_same_powers():
    rules = ludo_kit.load("classic", plugins=[Toll])
    assert Game(rules).state["game.toll_paid"] == 100
    game = act(set_up(rules, red=[28], yellow=[5]), 1, "28 to 31 as hop")
    assert (game.turn, game.question, game.pieces["yellow"][0]) == ("yellow", "toll", 2)
    assert act(game, "pay with 0").winner == "red"


@pytest.mark.slow
def test_such_a_plugin_plays_alike_natively():
    rules = ludo_kit.load("classic", plugins=[Toll])
    python, native = (
        ludo_kit.simulate(rules, 6, seed=1, engine=engine, workers=1, bots="random")
        for engine in ("python", "native")
    )
    assert (native.engine, native.to_dict() | {"engine": "python"}) == ("native", python.to_dict())


def test_an_answer_is_credited_to_whoever_gave_it():
    game = Game(with_hook("on start then ask price of yellow" + BID, state=STATE), 2, turn="red")
    act(game, "bid with 1", 6)
    assert session_of(game).actors() == ["yellow", "red"]


def test_a_score_can_tell_who_has_won():
    game = set_up(changed(score="(7 if team.place == 1 else 0)"), red=[5])
    assert game.scores == {"red": 0, "yellow": 0}
    game.resign("red")
    assert game.scores == {"red": 0, "yellow": 7}


def test_nobody_can_foresee_the_opening_from_a_question_of_start():
    hook = "on start then ask ready\non ask then offer yes\non turn then win"
    shared = {"opening": "shared_roll", "players": {"min": 2, "max": 2}, "dice": {"count": 2}}
    rules = changed(rules={"house": {"hook": hook}}, **shared)
    game = Game(rules, seed=1)
    assert len({Game(rules, seed=seed).key() for seed in range(9)}) == 1
    copies = [act(game.copy(seed=seed), "yes") for seed in range(9)]
    assert {twin.winner for twin in copies} == {"red", "yellow"}
    for twin in copies:
        before = seen(twin)
        twin.undo()
        assert seen(act(twin, "yes")) == seen(Game.loads(twin.dumps())) == before
    assert 0.3 < ludo_kit.chances(game, 100, engine="python", seed=1)["red"].share < 0.7
