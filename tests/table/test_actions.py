"""Rolls, moves and undo: each is played once, and judged by `Game`."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from table_support import PEOPLE, invite, opened, rolled, step, three_rolled

import ludo_kit
from ludo_kit.game.model import session_of
from ludo_kit.table import bounds
from ludo_kit.table.play import stored_game


def hand(table, game, player, who):
    table.post(f"games/{game}/seat", player=player, who=who)


def play_on(table, game, actions):
    state = table.state(game)
    while state["actions"] < actions:
        action = "bot-action" if state["turn"] in state["bots"] else state["awaiting"]
        table.post(f"games/{game}/{action}", version=state["version"], move=0)
        state = table.state(game)
    return state


@pytest.mark.slow
def test_every_preset_plays_as_its_game_does(table):
    for name in ludo_kit.presets():
        seats = dict.fromkeys(table.post("setup", ruleset=name)["seated"], "random")
        game = table.start(name, seats)
        for _ in range(8):
            state = table.let_bot_act(game)
        saved = ludo_kit.Game.loads(table.storage.read(game).partition("\n")[2])
        assert state["pieces"] == {player: list(steps) for player, steps in saved.pieces.items()}
        assert (state["turn"], state["actions"]) == (saved.turn, 8)


def test_a_double_tap_plays_once(table):
    game = table.start()
    version = table.state(game)["version"]
    with ThreadPoolExecutor(8) as pool:
        taps = pool.map(lambda _: table.attempt(f"games/{game}/roll", version=version), range(8))
        assert sorted(tap.status for tap in taps) == [200] + [409] * 7
    assert table.state(game)["actions"] == 1


def test_a_wrong_action_changes_nothing(table):
    game = table.load(rolled({"red": [5], "yellow": []}, 3))
    before = table.state(game)
    for action, details, reason in (
        ("roll", {}, "red must move first"),
        ("move", {"move": 1}, "no legal move number 1"),
        ("move", {"move": -1}, "no legal move number -1"),
        ("move", {"move": False}, "`move` is missing"),
    ):
        answer = table.attempt(f"games/{game}/{action}", version=before["version"], **details)
        assert reason in answer.error[1]
    assert table.state(game) == before


def test_a_rule_that_fails_is_named(table):
    hook = "on roll if 1 / player.at_home > 0 then win"
    draft = f"extends: classic\nrules:\n  bad: {{says: Bad., hook: {hook}}}"
    game = table.post("start", draft=draft, seats=PEOPLE)["id"]
    answer = table.attempt(f"games/{game}/roll", version=table.state(game)["version"])
    assert answer.error[1] == "the rule “bad” went wrong: division by zero (line 3 of your draft)"
    assert table.state(game)["actions"] == 0


def test_undo_goes_back_past_the_bots_to_a_persons_choice(table):
    start = rolled({"red": [5], "yellow": [5]}, 3)
    session_of(start).seats = {"yellow": "random"}
    game = table.load(start)
    before = table.state(game)
    state = table.act(game, "move", move=0)
    while state["turn"] == "yellow":
        state = table.let_bot_act(game)
    assert table.act(game, "undo") == before | {
        "news": "Taken back: Red walks 3, and 2 actions since."
    }


@pytest.mark.parametrize("through_a_save", [False, True])
def test_undo_judges_each_action_by_who_made_it_then(table, through_a_save):
    start = rolled({"red": [5], "green": [5], "yellow": [5]}, 3, ruleset="classic")
    session_of(start).seats = {"yellow": "random"}
    game = table.load(start)
    table.post(f"games/{game}/resign", player="green")
    state = play_on(table, game, 20)
    while (state["turn"], state["awaiting"]) != ("red", "move"):
        state = play_on(table, game, state["actions"] + 1)
    reds_last = state["actions"]
    play_on(table, game, reds_last + 1)
    hand(table, game, "red", "random")
    play_on(table, game, reds_last + 4)
    if through_a_save:
        save = table.send("GET", f"api/games/{game}/save").text
        game = table.post("load", name="x", text=save)["id"]
    undone = [table.act(game, "undo") for _ in range(4)]
    assert [state["actions"] - reds_last for state in undone] == [3, 2, 1, 0]
    assert all(state["paused"] for state in undone)  # or the bot would play it again


def test_what_a_bot_played_is_no_persons_once_a_person_has_its_seat(table):
    start = rolled({"red": [5], "yellow": [5]}, 3, ruleset="classic")
    session_of(start).seats = {"yellow": "random"}
    game = table.load(start)
    play_on(table, game, 4)
    hand(table, game, "yellow", "human")
    state = table.act(game, "undo")
    assert (state["actions"], state["turn"], state["paused"]) == (1, "red", False)


@pytest.mark.parametrize("foreign", [3, "ab", [], [[1, []]], [[0, 3]], {"a": 1}, [[0.5, []]]])
def test_another_programs_people_are_no_record_of_seats(table, foreign):
    start = rolled({"red": [5], "yellow": []}, 3, ruleset="classic")
    start.metadata["people"] = foreign
    assert table.act(table.load(start), "undo")["actions"] == 0


def test_a_bot_moves_on_the_table_as_it_does_elsewhere(table):
    start = rolled({"red": [5, 9, 20], "yellow": [38]}, 3)
    session_of(start).seats = {"red": "lumi"}
    state = table.let_bot_act(table.load(start))
    start.play(ludo_kit.choose(start, "lumi"))
    assert state["pieces"] == {player: list(steps) for player, steps in start.pieces.items()}


def test_each_change_is_notified_once_and_a_refusal_is_not(table):
    game = table.start()
    table.act(game, "roll")
    table.attempt(f"games/{game}/roll", version="stale")
    table.send("DELETE", f"api/games/{game}")
    assert table.notified == [game, game]


def test_a_game_is_bounded(table, monkeypatch):
    monkeypatch.setattr(bounds, "ACTIONS", 1)
    game = table.start(seats={"red": "random", "yellow": "random"})
    version = table.let_bot_act(game)["version"]
    assert (
        "stops a game at 1" in table.attempt(f"games/{game}/bot-action", version=version).error[1]
    )


def test_a_move_is_not_lost_to_someone_who_sits_down_at_that_moment(table, monkeypatch):
    game = opened(table, three_rolled())
    after_moves, joiners = stored_game.StoredGame.after_moves, ["green"]

    def interrupted(stored, numbers):
        if joiners:
            invite(table, game, joiners.pop(), "Ann")
        return after_moves(stored, numbers)

    monkeypatch.setattr(stored_game.StoredGame, "after_moves", interrupted)
    state = table.act(game, "move", move=0)
    assert (state["actions"], state["names"]) == (2, {"green": "Ann"})


def test_a_slow_device_gets_each_state_in_order_or_else_the_present(table, monkeypatch):
    monkeypatch.setattr(bounds, "RECENT_STATES", 4)
    game = table.start(open=True)
    devices = {"red": table, "yellow": invite(table, game, "yellow")}
    table.post(f"games/{game}/begin")
    editions = [step(game, devices)["edition"] for _ in range(5)]
    news = [devices["yellow"].get(f"games/{game}/after/{edition}") for edition in editions]
    seen = [(item["state"] and item["state"]["actions"], item["more"]) for item in news]
    assert seen == [(5, 0), (3, 2), (4, 1), (5, 0), (None, 0)]
