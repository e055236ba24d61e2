"""What rules, plugins and programs see on a board with branches."""

import json
import pickle
from dataclasses import dataclass

import pytest

import ludo_kit
from ludo_kit import Game, RuleError, RulesetError, UsageError
from ludo_kit.ruleset.files import Reach
from ludo_kit.ruleset.loading import load_text
from ludo_kit.testing import assert_conforms
from playing import act, changed, moves, play_keeping_a_ledger, set_up

# The route runs a1, e1, e5, a5, and so has 13 steps. `down` joins step 3 to step 11 by c2, c3 and
# c4, which count as 8, 9 and 10.
ROUTE = {"route": ["a1", "e1", "e5", "a5"]}
DOWN = {"down": {"line": ["c1", "c5"]}}


def rules_with(*hooks, branches=DOWN, state=("game.n",), tags=None, **keys):
    board = {"players": {"red": ROUTE, "yellow": ROUTE}, "branches": branches, "tags": tags or {}}
    rules = {"house": {"hook": ["on home then win", *hooks], "state": list(state)}}
    text = json.dumps({"board": board, "pieces": 2, "rules": rules, **keys}, indent=1)
    return load_text(text, "forks.yaml", Reach())


def on_classic(branches, **keys):
    return changed(board={"branches": branches}, **keys)


@pytest.mark.parametrize(
    ("expression", "value"),
    [
        ("piece.step", 9),
        ("move.target + 1", 10),
        ("sum(s for s in move.path)", 17),
        ("1 if move.target == 9 else 0", 1),
        ("1 if move.uses(down) else 0", 1),
        ("1 if square(move.target) == c3 else 0", 1),
        ("1 if square(9) == e5 else 0", 1),
        ("1 if square(14) in squares else 0", 0),
        ("count(p.step == move.target for p in player.pieces)", 1),
        ("count(p.step == move.target for p in pieces)", 2),
        ("count(p.step in move.path for p in player.pieces)", 1),
        ("count(p.step in (move.origin, move.target) for p in player.pieces)", 1),
        ("count(same(p.step, move.target) for p in player.pieces)", 1),
        ("count(true for p in pieces_at(piece.step if true else 1))", 1),
        ("1 if square(move.origin if false else move.target) == c3 else 0", 1),
        ("1 if square(next(far, move.target)) == c3 else 0", 1),
        ("player.on_board * 10 + player.at_home", 20),
        ("yellow.leader.step * 10 + yellow.straggler.step", 109),
    ],
)
def test_a_step_means_progress_and_a_place_stays_its_square(expression, value):
    hook = f"on land then set game.n = ({expression})"
    rules = rules_with(hook, define={"same(a, b)": "a == b"}, tags={"far": [12]})
    game = act(set_up(rules, red=[3, 9], yellow=["c4", 9]), 2, "3 to c3")
    assert game.state["game.n"] == value


@pytest.mark.parametrize(
    "place",
    [
        "piece.step + 1",
        "1 + move.target",
        "max(p.step for p in pieces)",
        "abs(move.origin)",
        "(move.origin - 1 if true else 2)",
    ],
)
@pytest.mark.parametrize("use", ["then send piece to {}", "if own_at({}) > 0 then win"])
def test_a_number_from_a_step_is_no_place(use, place):
    with pytest.raises(RulesetError, match="several squares share a step"):
        rules_with(f"on land {use.format(place)}")


def test_nor_is_a_member_of_a_range_from_a_step():
    with pytest.raises(RulesetError, match="several squares share a step"):
        rules_with("on check if any(own_at(s) > 0 for s in move.origin..move.target) then forbid")


def test_nor_is_a_step_that_a_variable_has_kept():
    keeps = "on land then set piece.was = move.origin, set game.n = 3"
    state = "piece.was", "game.n"
    assert rules_with(keeps, "on capture then send victim to game.n", state=state)
    with pytest.raises(RulesetError, match="was` keeps a step"):
        rules_with(keeps, "on capture then send victim to victim.was + 1", state=state)


@pytest.mark.parametrize(
    "sets",
    [
        "set game.a += move.origin, set game.c = game.a",
        "set game.c = game.b, set game.b = game.a + 1, set game.a = move.origin",
    ],
)
def test_nor_is_one_that_went_from_variable_to_variable(sets):
    hooks = f"on land then {sets}", "on pass then send last to game.c"
    with pytest.raises(RulesetError, match=r"`game\.c` keeps a step"):
        rules_with(*hooks, state=["game.a", "game.b", "game.c"])


def test_a_number_past_home_is_off_the_route():
    game = act(set_up(rules_with("on land then send piece to home + 1"), red=[3]), 1)
    with pytest.raises(RuleError, match="off the route"):
        game.play("3 to 4")


@pytest.mark.parametrize(
    ("hook", "red", "yellow"),
    [
        ("on capture then send victim to move.origin", "c3", "c2"),
        ("on meet then swap", "c3", "c2"),
        ("on land then send piece to c4", "c4", 0),
        ("on arrive if square(move.target) == c3 then jump to move.origin", "c2", "c3"),
    ],
)
def test_pieces_are_sent_to_squares_of_a_branch(hook, red, yellow):
    game = act(set_up(rules_with(hook), red=["c2", 13], yellow=["c3"]), 1)
    game.play(*game.legal_moves())
    assert (game.pieces["red"][0], game.pieces["yellow"][0]) == (red, yellow)


def test_of_two_walks_to_one_target_the_one_that_is_allowed_or_preferred_stands():
    def branches_taken(*hooks):
        rules = rules_with(*hooks, branches={"round": {"hops": ["a1", "b2", "c1"]}})
        game = act(set_up(rules, red=[1, 13]), 2)
        assert moves(game) == ["1 to 3"]
        return getattr(game.play("1 to 3")[0], "branches", ())

    assert branches_taken() == ()
    assert branches_taken("on check if b1 in move.path then forbid") == ("round",)
    assert branches_taken("on check if move.uses(round) then prefer 1") == ("round",)


def test_a_refusal_names_its_target():
    game = act(set_up(rules_with("on check if move.uses(down) then forbid"), red=[3]), 2)
    assert [(why.origin, why.target) for why in game.why()] == [(3, "c3")]
    assert str(game.why()[0]).startswith("3 to c3 by 2")


def test_a_walk_off_a_branch_overshoots_or_bounces():
    overshoots = rules_with("on land then set game.n = move.overshoot")
    assert act(set_up(overshoots, red=["c4"]), 5, "c4 to 13").state["game.n"] == 2
    game = act(set_up(rules_with("on aim then bounce"), red=["c4"]), 6)
    assert game.play("c4 to 10")[0].path == (11, 12, 13, 12, 11, 10)


def test_a_shortcut_does_not_get_round_a_lap():
    cut = {"cut": {"hops": ["b7", "c3", "a9"]}}  # from red's start to its step 50
    rules = on_classic(cut, rules={"must": {"hook": "on aim then lap"}})
    assert moves(act(set_up(on_classic(cut), red=["c3"]), 4)) == ["c3 to 53"]
    assert moves(act(set_up(rules, red=["c3"]), 4)) == ["c3 to 1"]


def test_over_64_walks_are_a_rule_error():
    tags = {"fan": [f"{column}{row}" for column in "abcdefghijklm" for row in range(7, 12)]}
    rules = rules_with(branches={"fan": {"hops": ["a1", "fan", "a5"]}}, tags=tags)
    with pytest.raises(RuleError, match="over 64 walks"):
        set_up(rules, red=[1]).roll(1)


def test_a_square_off_the_route_is_text_that_counts_as_its_step():
    game = act(set_up(rules_with(), red=["C3", "e5"], yellow={"c2": 2}), 1)
    assert json.dumps(game.position) == '{"red": [9, "c3"], "yellow": ["c2", "c2"]}'
    assert max(game.legal_moves(), key=lambda move: move.target - move.origin).count == 1
    assert sum(game.position["yellow"]) == 16
    assert int(pickle.loads(pickle.dumps(game.position))["red"][1]) == 9
    assert game.ruleset.board.point("red", game.pieces["red"][0]) == (2.5, 2.5)
    assert game.key() != act(set_up(game.ruleset, red=[9, 9], yellow={"c2": 2}), 1).key()
    game.play(json.loads(json.dumps(game.view()))["moves"][0])
    assert (
        Game.loads(game.dumps()).pieces == game.pieces == {"red": ("c4", 9), "yellow": ("c2",) * 2}
    )
    with pytest.raises(UsageError, match="no route or branch takes red to b2"):
        set_up(game.ruleset, red=["b2"])
    with pytest.raises(UsageError, match="off red's route"):
        set_up(game.ruleset, red=[14])


def test_pieces_meet_on_every_square_of_a_branch_beside_a_goal():
    board = {"players": {"red": ROUTE, "yellow": ROUTE}, "branches": DOWN, "goal": 2}
    game = act(set_up(rules_with(board=board), red=[3], yellow=["c2"]), 1, "3 to c2")
    assert game.position["yellow"] == (0, 0)


def test_a_piece_on_a_branch_has_not_finished():
    board = {"players": {"red": ROUTE, "yellow": ROUTE}, "branches": DOWN, "goal": 5}
    game = act(set_up(rules_with(board=board), red=["c3", 12], yellow=[1]), 1, "c3 to c4")
    assert act(game, 1, "1 to 2").turn == "red"


@dataclass(frozen=True)
class Toll:
    down: int = ludo_kit.branch("down")
    paid: ludo_kit.Variable = ludo_kit.state("player")

    @ludo_kit.hookimpl
    def on_land(self, table, move):
        if table.uses(move, self.down):
            table.set(self.paid, table.progress_at(move.target, table.player))


def test_a_plugin_sees_branches():
    rules = ludo_kit.load(rules_with(), plugins={"toll": Toll})
    assert act(set_up(rules, red=[3]), 2, "3 to c3").state["red.toll_paid"] == 9
    assert act(set_up(rules, red=[3]), 2, "3 to 5").state["red.toll_paid"] == 0


@pytest.mark.parametrize(
    ("branches", "problem"),
    [
        ({"off": {"line": ["g7", "j7"]}}, "touches no route: nothing joins g7"),
        ({"stub": {"line": ["c1", "c3"]}}, "c3 is a dead end, where red would be trapped"),
        ({"whirl": {"hops": ["c1", "c2", "c3", "c2"]}}, "red can reach c2, and has no way home"),
        ({"both": {"line": ["c1", "c5"], "hops": ["a1", "a5"]}}, "either a `line` or `hops`"),
        ({"bent": {"line": ["c1", "d5"]}}, "no row, column or diagonal"),
        ({"lost": {"hops": ["a1", "stars"]}}, "`stars` is no square and no tag"),
        ({"still": {"hops": ["a1", "a1"]}}, "leads nowhere"),
    ],
)
def test_a_faulty_branch_is_reported_at_its_line(faults, branches, problem):
    [(name, entry)] = branches.items()
    [fault] = faults(f"""
        board:
          players: {{red: {json.dumps(ROUTE)}}}
          branches:
            sound: {{hops: [a1, e5]}}
            {name}: {json.dumps(entry)}
    """)
    assert (fault.line, problem in fault.message) == (5, True), fault.message


def test_a_route_cannot_visit_a_square_twice_beside_branches(faults):
    [fault] = faults("""
        board:
          players: {red: {route: [a1, c1, c3, a3, a1]}}
          branches: {cut: {hops: [b1, b3]}}
    """)
    assert "red's route visits a1 twice" in fault.message


def test_branches_are_added_to_the_inherited_ones(write):
    write(json.dumps({"board": {"players": {"red": ROUTE}, "branches": DOWN}}), "base.yaml")
    more = ludo_kit.load(write("extends: base.yaml\nboard: {branches: {hop: {hops: [a1, e5]}}}"))
    assert list(more.board.branches) == ["down", "hop"]


MIX = (
    "on offer then offer backward",
    "on offer for n in 1..2 then offer part by n",
    "on offer if move.count == 6 then offer leap to c3",
    "on roll if roll.total == 3 then require all",
    "on check if piece.arrival > 3 and move.uses(down) then prefer 1",
    "on aim then bounce",
    "on capture then grant 7, send victim to move.origin",
)


def test_events_follow_the_pieces():
    rules = rules_with(*MIX[:-1])
    for seed in range(5):
        play_keeping_a_ledger(Game(rules, seed=seed), seed)


@pytest.mark.slow
def test_a_mix_of_everything_conforms_on_both_engines():
    assert_conforms(rules_with(*MIX))
