"""A party from its lobby to its rematches."""

import pytest
from table_support import SPRINT, THREE, invitation, invite, opened, step, three_rolled

from ludo_kit.table.play import presence
from ludo_kit.table.play.store import Store


def attempt(device, game, action, **details):
    version = device.state(game)["version"]
    return device.attempt(f"games/{game}/{action}", version=version, **details)


def finished(table):
    """A game that the host and a guest have played to its end, and that guest."""
    game = table.post("start", draft=SPRINT, seats={"red": "human", "green": "human"}, open=True)
    game = game["id"]
    guest = invite(table, game, "green", "Ann")
    table.post(f"games/{game}/begin")
    play_out(game, {"red": table, "green": guest})
    return game, guest


def rematch(table, game, guest):
    game = table.post(f"games/{game}/rematch")["id"]
    return game, table.guest(invitation(table, game), guest.token)


def play_out(game, devices):
    while (state := step(game, devices))["turn"]:
        pass
    return state


def test_nobody_plays_until_the_host_starts(table):
    draft = "extends: classic\nopening: first_seat"
    game = table.post("start", draft=draft, seats=THREE | {"red": "random"}, open=True)["id"]
    guest = invite(table, game, "yellow")
    guest.act(game, "bot-action")
    assert attempt(guest, game, "resign", player="yellow").status == 409
    assert attempt(guest, game, "begin").status == 403
    assert (guest.state(game)["in_lobby"], guest.state(game)["actions"]) == (True, 0)
    table.post(f"games/{game}/begin")
    assert guest.let_bot_act(game)["actions"] == 1


def test_a_resignation_and_an_undo_are_told_to_everyone(table):
    game = opened(table, three_rolled())
    ann, watcher = invite(table, game, "green", "Ann"), invite(table, game)
    table.act(game, "move", move=0)
    table.act(game, "undo")
    assert watcher.state(game)["news"] == "The host took back: Red walks 3."
    ann.post(f"games/{game}/resign", player="green")
    assert watcher.state(game)["news"] == "Ann resigns."
    assert table.act(game, "move", move=0)["news"] == ""


def test_a_quiet_device_is_away_until_it_speaks(table, monkeypatch):
    game = opened(table, three_rolled())
    ann, bo = invite(table, game, "green", "Ann"), invite(table, game, "yellow", "Bo")

    def away(device, now):
        monkeypatch.setattr(presence, "monotonic", lambda: now)
        return device.post(f"games/{game}/here")["away"]

    assert away(table, 0) == away(bo, 10) == {}
    assert away(table, 20) == {
        "green": "Ann is away. Under Players, you can hand the seat to Lumi."
    }
    assert away(bo, 21) == {"green": "Ann is away. The host can hand the seat to Lumi."}
    assert away(ann, 22) == away(table, 23) == {}


@pytest.mark.parametrize("give", [True, False])
def test_a_new_phone_asks_the_host_for_its_seat(table, give):
    game = opened(table, three_rolled())
    old, new, third = invite(table, game, "green", "Ann"), invite(table, game), invite(table, game)
    new.post(f"games/{game}/claim", player="green")
    assert third.attempt(f"games/{game}/claim", player="green").status == 409
    assert new.attempt(f"games/{game}/settle", player="green", give=True).status == 403
    assert (new.state(game)["mine"], table.state(game)["party"]["claims"]) == (
        [],
        {"green": "guest"},
    )
    table.post(f"games/{game}/settle", player="green", give=give)
    assert [bool(it.state(game)["mine"]) for it in (new, old)] == [give, not give]
    assert (new.state(game)["names"], new.state(game)["party"]["claims"]) == ({"green": "Ann"}, {})


def test_a_seat_that_lumi_stood_in_for_returns_in_the_rematch(table):
    game = opened(table, three_rolled(yellow="random"))
    ann = invite(table, game, "green")
    table.post(f"games/{game}/seat", player="green", who="lumi")
    game, ann = rematch(table, game, ann)
    state = ann.state(game)
    assert (state["bots"], state["mine"], state["in_lobby"]) == (
        {"yellow": "random"},
        ["green"],
        True,
    )


def test_two_requests_at_once_make_one_rematch(table, monkeypatch):
    game, ann = finished(table)
    add, first = Store.add, []

    def overtaken(store, stored):
        monkeypatch.setattr(Store, "add", add)
        first.append(table.post(f"games/{game}/rematch")["id"])
        return add(store, stored)

    monkeypatch.setattr(Store, "add", overtaken)
    assert [table.post(f"games/{game}/rematch")["id"]] == first
    assert [ann.state(game)["party"]["rematch"]] == first
    assert {it["id"] for it in table.games()} == {game, *first}


def test_wins_add_up_over_rematches(table):
    game, ann = finished(table)
    winners = [table.state(game)["winner"]]
    for _ in range(2):
        game, ann = rematch(table, game, ann)
        state = play_out(game, {"red": table, "green": ann})
        winners.append(state["winner"])
    for player, standing in state["standings"].items():
        assert standing["wins"].split()[0] == str(winners.count(player))
    moods = {"red": table, "green": ann}
    for player, device in moods.items():
        mood = device.state(game)["prompts"]["ending"]["mood"]
        assert mood == ("won" if player == winners[-1] else "lost")


def test_the_invitation_outlasts_its_game_and_the_party_stays_together(table):
    first, ann = finished(table)
    stranger = table.guest(invitation(table, first).rstrip("/") + "0/", "token")
    second = table.post(f"games/{first}/rematch")["id"]
    assert "nothing to undo" in attempt(table, first, "undo").error[1]
    third = table.post(f"games/{second}/rematch")["id"]
    table.send("DELETE", f"api/games/{second}")
    assert ann.state(first)["party"]["rematch"] == third
    table.send("DELETE", f"api/games/{first}")
    shown = ann.get(f"games/{first}")
    assert (shown["id"], shown["state"]["mine"]) == (third, ["green"])
    assert stranger.send("GET", f"api/games/{first}").status == 404
    table.post(f"games/{third}/close")
    assert ann.send("GET", f"api/games/{first}").status == 404


def test_no_name_is_taken_twice_or_overwritten_unseen(table):
    game = opened(table, three_rolled())
    invite(table, game, "green", "Sam")
    late = invite(table, game).attempt(f"games/{game}/take", player="yellow", name=" sam")
    assert late.error == (400, "another player is called sam; pick another name")
    assert table.attempt(f"games/{game}/name", player="green", name="", was="").status == 409
    assert table.state(game)["names"] == {"green": "Sam"}
    twins = {"red": "Sam", "green": "Sam"}
    assert table.attempt("start", ruleset="classic", seats=THREE, names=twins).status == 400
