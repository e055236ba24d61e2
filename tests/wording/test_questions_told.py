"""Questions, leaps, parts, swaps and losses: their events, traces, descriptions and refusals."""

import inspect
import random

import pytest

import ludo_kit
from ludo_kit.core.table import Table
from ludo_kit.game.events import is_built_in
from ludo_kit.game.machines.tracing import TracingMachine
from ludo_kit.game.model import session_of
from ludo_kit.game.why import with_reasons_for_passes
from playing import ROOT, act, changed, set_up, step, told, with_hook
from told_games import builders


def last(game, kind):
    return next(event for event in reversed(game.events) if event.kind == kind)


def test_a_question_and_its_answer_name_the_player_who_is_asked():
    game = builders(2, "7 to 9")
    assert (game.view()["question"], game.view()["asks"]) == (
        "rebuild",
        game.ruleset.rules["walls"].says,
    )
    assert game.describe("build with g6") == "Build: g6 (puts a question to yellow)"
    act(game, "build with g6", "bid with 0")
    assert (game.view()["question"], game.view()["asks"]) == (None, None)
    assert [str(event) for event in game.events[-5:-1]] == [
        "red is asked rebuild (walls)",
        "red chooses Build with g6",
        "yellow is asked toll (toll)",
        "yellow chooses Bid with 0",
    ]
    assert (last(game, "choice").question, last(game, "choice").number) == ("toll", 0)
    assert "yellow chooses “Bid: 0”" in told(game)


def test_a_leap_is_no_jump_from_its_origin():
    game = builders(3)
    assert game.describe("20 to 33 as pounce") == "Pounce (leaps 13 ahead and captures yellow)"
    move = game.play("20 to 33 as pounce")[0]
    assert (move.path, move.leap, move.notes) == ((33,), True, ())


def test_a_leap_onto_a_ladder_climbs_it_from_there():
    rules = with_hook("on offer then offer fly to square(4)", "snakes_and_ladders")
    game = act(ludo_kit.Game(rules, position={"red": [50], "green": []}, turn="red"), 2)
    assert game.describe("50 to 14 as fly") == "Fly (leaps to 4 and climbs a ladder to 14)"
    move = game.play("50 to 14 as fly")[0]
    assert (move.path, [(it.origin, it.target) for it in move.notes]) == ((14,), [(4, 14)])


def test_a_part_tells_what_is_left():
    game = builders(6)
    assert game.describe("20 to 21 as part") == "Part (walks 1 and has 5 left to play)"
    assert str(game.play("20 to 21 as part")[0]) == "red moves 20 to 21 as part, leaving 5"


def test_a_swap_is_followed_by_the_send_of_its_victim():
    game = builders(4, red=[29], yellow=[7])
    assert game.describe("29 to 33") == "changes places with yellow"
    _, swap, send, *_ = game.play("29 to 33")
    assert (swap.kind, swap.victim, swap.step, send.kind, send.target) == (
        "swap",
        "yellow",
        7,
        "send",
        3,
    )
    assert "changes places with yellow (trade)" in told(game)
    assert told(game).count("changes places with") == 2  # once as the deed, once in the rule


def test_an_answer_out_of_turn_acts_on_the_roller_and_places_the_answerer():
    hook = """
        on roll then ask dare of player.next
        on ask then offer stop, offer give, offer yield, offer seize
        on choose if move.way is stop then end turn
        on choose if move.way is give then grant 2
        on choose if move.way is yield then lose
        on choose if move.way is seize then win
    """
    game = act(set_up(with_hook(hook), red=[5]), 3)
    assert [move["does"] for move in game.view()["moves"]] == [
        "Stop (ends red's turn)",
        "Give (gives red 2 more)",
        "Yield (loses)",
        "Seize (wins)",
    ]
    assert last(act(game.copy(), "stop"), "end_turn").player == "red"
    assert last(act(game.copy(), "give"), "choice").notes[0].player == "red"
    assert told(act(game, "yield")).endswith(
        "yellow loses (house)\n  " + game.ruleset.rules["house"].says + "\nred wins"
    )


@pytest.mark.parametrize(
    ("effect", "note"),
    [("spend 3", "red uses up 3"), ("drop roll", "red gives up 3"), ("spend 4", None)],
)
def test_a_count_that_a_rule_takes_has_a_note(effect, note):
    roll = set_up(with_hook(f"on roll then {effect}"), red=[5]).roll(3)[0]
    assert [it.says for it in roll.notes] == ([note] if note else [])


def test_a_negative_count_with_nowhere_to_go_is_refused_by_no_rule():
    rules = ludo_kit.loads("board: {line: 9}\npieces: 1\ndice: {faces: {back: -1, on_: 2}}")
    game = act(ludo_kit.Game(rules, position={"red": [1], "green": []}, turn="red"), -1)
    assert [(why.rule, why.says) for why in game.why()] == [
        ("", "There is no square so far that way.")
    ]
    assert "red rolls back (-1), cannot move" in told(game)


@pytest.mark.parametrize("kind", ["question", "swap", "lose"])
def test_a_file_may_emit_these_kinds_for_events_of_its_own(kind):
    game = act(set_up(with_hook(f"on land then emit {kind}"), red=[5]), 3)
    assert game.describe("5 to 8") == "walks 3"
    assert not is_built_in(last(act(game, "5 to 8"), kind))
    assert f"red: {kind}" in told(game)


def test_why_has_the_refusals_of_a_roll_but_none_of_a_question():
    game = builders(2)
    assert [why.rule for why in game.why()] == ["need_six_to_enter"]
    assert act(game, "7 to 9").why() == act(game, "build with g6").why() == []
    passed = act(set_up(with_hook("on pass then ask plea\non ask then offer sigh"), red=[]), 2)
    assert passed.question == "plea"
    assert passed.why() == act(passed.copy(), "sigh").why() != []


def test_a_shared_opening_that_cannot_be_played_has_its_reason():
    rules = changed(opening="shared_roll", dice={"count": 2, "faces": 2}, players={"max": 2})
    game = ludo_kit.Game(rules, seed=1)
    [lost] = (it for it in with_reasons_for_passes(session_of(game), 99) if it.kind == "pass")
    assert lost.because == rules.rules["need_six_to_enter"].says


def test_each_effect_has_a_trace():
    effects = {
        name for name, it in vars(Table).items() if inspect.isfunction(it) and name[0] != "_"
    }
    traced_through_others = {"set"}
    untraced = {"because", "random", "holds", "offer_with_card"}  # the last two would show a hand
    assert effects - vars(TracingMachine).keys() == traced_through_others | untraced
    traces = {it.effect for it in builders(2, "7 to 9", trace=True).events if it.kind == "trace"}
    assert {"ask toll of yellow", "offer build with g6"} <= traces


@pytest.fixture(scope="module")
def mixed():
    on = "swaps leaps parts toll streaks second_die rest scatter".split()
    return ludo_kit.load(ROOT / "tests/core/mixed.yaml", rules=dict.fromkeys(on, True))


@pytest.mark.parametrize("seed", range(3))
def test_a_game_with_all_of_these_can_be_told(mixed, seed):
    game, chooser = ludo_kit.Game(mixed, seed=seed, trace=True), random.Random(seed)
    while not game.over and len(game.history) < 80:
        assert all(move["does"] for move in game.view()["moves"])
        step(game, chooser)
    assert told(game).count(" must answer") == sum(it.kind == "question" for it in game.events) > 0


def test_a_board_that_is_numbered_down_tells_moves_by_its_points():
    position = {"white": {0: 1, 12: 14}, "black": {22: 1, 25: 14}}
    game = act(ludo_kit.Game("backgammon", position=position, turn="white"), (3, 5))
    assert [(it["text"], it["notation"], it["does"]) for it in game.view()["moves"]] == [
        ("0 to 3", "bar/22", "moves bar/22 and hits black"),
        ("0 to 5", "bar/20", "moves bar/20"),
    ]
    act(game, "0 to 5", "12 to 15", (3, 1), "22 to 25")
    assert told(game).splitlines()[:3] == [
        "white rolls 3 and 5, moves bar/20, moves 13/10",
        "black rolls 3 and 1, moves 3/off, bears off",
        "black wins (all_home_wins)",
    ]
