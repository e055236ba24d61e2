"""The words for waiting counts, single dice, streaks, negative faces and a shared opening."""

from dataclasses import dataclass

import pytest

from ludo_kit import Game, RuleError, RulesetError, hookimpl, load, simulate, way
from playing import act, changed, moves, play_on, seen, set_up, with_hook


def two_dice(hook, **keys):
    rule = {"hook": hook, "state": ["game.n"]}
    return changed(dice={"count": 2, "play": "each"}, rules={"house": rule}, **keys)


def test_counts_leave_out_granted_ones():
    hook = "on roll then grant 20\non legal then set game.n = sum(n for n in counts)"
    assert act(set_up(two_dice(hook), red=[5]), (2, 3)).state["game.n"] == 5


def test_a_spent_count_is_gone_and_counts_as_played():
    game = act(set_up(two_dice("on roll then spend 3, spend 9"), red=[5]), (2, 3))
    assert game.counts == (2,)
    game = act(set_up(two_dice("on roll then spend 3"), red=[]), (2, 3))
    assert "pass" not in [event.kind for event in game.events]
    hook = "on roll then require all\non land if move.count == 2 then spend 6"
    assert moves(act(set_up(two_dice(hook), red=[54, 57, 57, 57]), (2, 6))) == ["54 to 56"]


def test_dropping_a_roll_leaves_what_was_banked():
    hook = "on roll if roll.total == 4 then bank\non roll if roll.total == 1 then drop roll"
    assert act(set_up(with_hook(hook), red=[5]), 4, 1).counts == (4,)
    game = act(set_up(with_hook(hook), red=[5]), 1)
    assert (game.turn, "pass" in [event.kind for event in game.events]) == ("yellow", False)


@pytest.mark.parametrize("phase", ["capture", "land"])
def test_a_move_can_bank_the_other_counts(phase):
    game = set_up(two_dice(f"on {phase} if move.count == 3 then bank"), red=[28], yellow=[5])
    act(game, (3, 2), "28 to 31")
    assert (game.awaiting, game.turn, game.counts) == ("roll", "red", (2,))
    assert act(game, (1, 4)).counts == (2, 1, 4)


def test_a_rule_can_tell_the_dice_apart():
    rules = two_dice("on roll then set game.n = roll.die(1) * 100 + roll.die(2) * 10 + roll.die(3)")
    assert act(set_up(rules, red=[5]), (5, 2)).state["game.n"] == 520
    assert len(set_up(rules, red=[5]).outcomes()) == 36


def test_a_streak_runs_across_a_players_turns():
    rules = with_hook("on roll then set player.n = roll.streak", state=["player.n"])
    game, streaks = set_up(rules, red=[]), []
    for die in 1, 1, 1, 2, 1, 2, 3:
        player = game.turn
        streaks.append(act(game, die).state[f"{player}.n"])
    assert streaks == [1, 1, 2, 1, 3, 2, 1]
    game.undo()
    assert (
        act(game.copy(), 1).state["red.n"] == act(Game.loads(game.dumps()), 1).state["red.n"] == 4
    )


def test_a_key_has_the_streaks():
    rules = with_hook("on roll if roll.streak == 3 then win")
    assert act(set_up(rules, red=[]), 1, 2).key() != act(set_up(rules, red=[]), 3, 2).key()


def test_a_negative_face_walks_only_backward():
    game = act(set_up(changed(dice={"faces": [-2, 1, 6]}), red=[5, 1]), -2)
    assert [(m.origin, m.target, m.count, m.backward) for m in game.legal_moves()] == [
        (5, 3, -2, True),
        (1, -2, -2, True),
    ]
    act(game, "5 to 3")
    assert game.history == ("roll -2", "move 5 to 3 by -2 with piece 0 backward")
    assert seen(Game.loads(game.dumps())) == seen(game)


def test_a_walk_is_turned_round_by_a_negative_face():
    rule = {"hook": "on aim if move.backward and not move.enters then walk 3"}
    rules = changed(dice={"faces": [-1, 6]}, rules={"house": rule})
    assert moves(act(set_up(rules, red=[9]), -1)) == ["9 to 6"]


def test_a_negative_face_with_nowhere_to_go_gives_no_move():
    game = act(
        set_up(changed("snakes_and_ladders", dice={"faces": [-2, 1]}), red=[1], green=[]), -2
    )
    assert (game.turn, [(why.origin, why.rule) for why in game.why()]) == ("green", [(1, "")])


def test_only_such_dice_allow_a_negative_count():
    with pytest.raises(RuleError, match="below 0"):
        act(set_up(with_hook("on roll then add -1"), red=[5]), 1)


SHARED = {"opening": "shared_roll", "players": {"min": 2, "max": 2}}


def test_the_dice_of_a_shared_opening_are_the_first_roll():
    rules, rounds = two_dice("on roll then emit rolled", setup=[5], **SHARED), set()
    for seed in range(30):
        game = Game(rules, seed=seed)
        thrown = {event.player: event.total for event in game.events if event.kind == "opening"}
        assert (game.turn, game.awaiting) == (max(thrown, key=thrown.get), "move")
        assert game.counts == tuple(thrown.values())
        assert game.counts[0] != game.counts[1]
        rounds |= {event.round for event in game.events if event.kind == "opening"}
    assert 2 in rounds
    assert seen(Game.loads(play_on(game, 9).dumps())) == seen(game)
    assert Game(rules, turn="red").awaiting == "roll"


@pytest.mark.slow
def test_a_shared_opening_and_negative_faces_play_alike_natively():
    dice = {"count": 2, "play": "each", "faces": [-1, 2, 3, 6]}
    rules = changed(dice=dice, pieces=2, **SHARED)
    python, native = (
        simulate(rules, 8, seed=1, engine=engine, workers=1) for engine in ("python", "native")
    )
    assert (native.engine, native.to_dict() | {"engine": "python"}) == ("native", python.to_dict())
    rolls = sum(event.kind == "roll" for n in range(8) for event in python.replay(n).events)
    assert rolls == python.to_dict()["rolls"]["total"]


def test_a_shared_opening_needs_as_many_players_as_dice():
    with pytest.raises(RulesetError, match=r"as many players as dice.*2 to 4 players and 2 dice"):
        two_dice("on roll then emit x", opening="shared_roll")


@pytest.mark.parametrize(
    ("effect", "counts"),
    [("add 9", (2, 5, 9)), ("drop roll", ()), ("drop counts, add 7", (7,)), ("emit x", (2, 5))],
)
def test_the_two_dice_plugin_keeps_what_a_rule_did_to_the_roll(effect, counts):
    game = set_up(with_hook(f"on roll then {effect}", plugins=["two_dice"]), red=[5])
    assert tuple(sorted(act(game, (2, 5)).counts)) == counts


@dataclass(frozen=True)
class Counter:
    report: int = way()

    @hookimpl
    def on_decide(self, table):
        counts = [table.rolled_count(index) for index in range(table.counts_rolled() + 1)]
        table.offer_with_number(self.report, int("".join(map(str, [*counts, table.legal_walks()]))))


def test_a_plugin_reads_the_rolled_counts_and_the_legal_walks():
    rules = load(two_dice("on roll then grant 9"), plugins=[Counter])
    assert moves(act(set_up(rules, red=[5]), (2, 3))) == ["5 to 14", "report with 2301"]
