"""Two games that differ only in what a device cannot see give that device the same bytes."""

import random
import secrets
from itertools import count
from typing import NamedTuple

import pytest
from table_support import MemoryTable, invite

import ludo_kit
from ludo_kit.game.model import session_of
from ludo_kit.table.play import stored_game

# It ends in its second deal, with cards still held.
SHORT_TOCK = """
extends: tock
deck: {deal: [2, 3], stuck: %s}
rules:
  short: {hook: on deal then set game.deals += 1, state: {game.deals: {}}}
  end: {hook: on turn_end if game.deals == 2 and player.seat == 2 then end game}
"""
RULESETS = {stuck: ludo_kit.loads(SHORT_TOCK % stuck) for stuck in ("fold", "discard")}
PLAYERS = ("red", "green", "yellow", "blue")
# Yellow and blue can play few cards, so most of theirs stay secret to the end.
POSITION = {"red": [10, 30], "green": [1, 70], "yellow": [], "blue": []}


class Played(NamedTuple):
    cards: list  # two for each player's first hand, and then the stock
    moves: list
    game: ludo_kit.Game


def dealt(ruleset, cards):
    hands = {it: cards[2 * seat :][:2] for seat, it in enumerate(PLAYERS)}
    start = {"position": POSITION, "turn": "red", "deals": hands, "stock": cards[8:]}
    return ludo_kit.Game(ruleset, **start, seed=1)


def seen(game, player):
    return [event.to_dict(player) for event in game.events]


def twins(ruleset, player, chance):
    """Two whole games that look alike to that player."""
    kinds = list(ruleset.deck.cards)
    cards = chance.sample(kinds * 2, 20)
    game, moves = dealt(ruleset, cards), []
    while not game.over:
        moves.append(chance.choice(game.legal_moves()))
        game.play(moves[-1])
    first = twin = Played(cards, moves, game)
    for at, card in enumerate(cards):  # each change that the player cannot tell is kept
        for new in kinds[max(0, kinds.index(card) - 1) :][:3]:
            changed = [*twin.cards[:at], new, *twin.cards[at + 1 :]]
            is_possible = new != card and changed.count(new) <= 4
            if is_possible and (found := replayed(changed, new, twin, player)):
                twin = found
                break
    return first, twin


def replayed(cards, new_card, like, player):
    game, moves = dealt(like.game.ruleset, cards), []
    expected = iter(seen(like.game, player))
    if any(event != next(expected) for event in seen(game, player)):
        return None
    for move in like.moves:
        moves.append(move if move in game.legal_moves() else move._replace(card=new_card))
        if moves[-1] not in game.legal_moves():
            return None
        if any(it.to_dict(player) != next(expected, None) for it in game.play(moves[-1])):
            return None
    return Played(cards, moves, game) if game.over else None


def differences(one, other):
    """The kinds of the events whose secrets differ, each with the number of its deal."""
    deals, found = 0, set()
    for event, twin in zip(one.events, other.events, strict=True):
        deals += event.kind == "deal"
        found |= {(event.kind, 1 if deals <= len(PLAYERS) else 2)} if event != twin else set()
    return found


def transcript(played, player, monkeypatch):
    """All that the device of that player, or of a watcher, can get from the table."""
    monkeypatch.setattr(stored_game, "new_seed", lambda: 1)
    tokens = count()
    monkeypatch.setattr(secrets, "token_hex", lambda size: f"{next(tokens):0{2 * size}x}")
    table, mirror = MemoryTable("classic"), dealt(played.game.ruleset, played.cards)
    game = table.load(mirror)
    table.post(f"games/{game}/open")
    devices = {"red": table} | {it: invite(table, game, it) for it in PLAYERS[1:]}
    device, heard, hinted = devices.get(player) or invite(table, game), [], set()

    def ask(*paths):
        heard.extend(device.send("GET", f"api/{path}") for path in paths)

    def listen():
        ask("pages/0", f"games/{game}/rolls", f"games/{game}/after/all")
        version = heard[-1].json["state"]["version"]
        if not mirror.over:  # from then on, a save is meant to tell everything
            ask("backup", f"games/{game}/save")
        tried = [("move", {"move": 99}), ("move", {"card": 1, "move": 99}), ("move", {"sum": 0})]
        tried.append(("roll", {}))
        stage = mirror.question, bool(mirror.counts), mirror.state.get("deals")
        if mirror.turn != player or stage not in hinted:  # a real hint is slow
            hinted.update([stage] if mirror.turn == player else [])
            tried.append(("hint", {}))
        for route, body in tried:
            heard.append(device.attempt(f"games/{game}/{route}", version=version, **body))

    ask(f"games/{game}")
    listen()
    table.post(f"games/{game}/begin")
    hinted.clear()
    for move in played.moves:
        listen()
        devices[mirror.turn].act(game, "move", move=mirror.legal_moves().index(move))
        mirror.play(move)
    listen()
    ask(f"games/{game}")
    assert ludo_kit.Game.loads(table.send("GET", f"api/games/{game}/save").text).events == (
        played.game.events
    )
    return [(answer.status, answer.text) for answer in heard]


def cases(quick, exhaustive):
    slow = [pytest.param(*case, marks=pytest.mark.slow) for case in quick]
    return slow + [pytest.param(*case, marks=pytest.mark.exhaustive) for case in exhaustive]


QUICK = [("fold", "red"), ("discard", "green"), ("fold", None)]
EVERY = [(stuck, it) for stuck in RULESETS for it in (*PLAYERS, None)]


@pytest.mark.parametrize(("stuck", "player"), cases(QUICK, [it for it in EVERY if it not in QUICK]))
def test_a_device_gets_the_same_bytes_whatever_the_others_hold(stuck, player, monkeypatch):
    """Red is the host, and None is a watcher."""
    wanted = {("deal", 1), ("deal", 2), ("give", 2)}
    pairs = (twins(RULESETS[stuck], player, random.Random(seed)) for seed in range(10))
    pair = next(it for it in pairs if differences(*(played.game for played in it)) >= wanted)
    first, second = (transcript(it, player, monkeypatch) for it in pair)
    for answer, twin in zip(first, second, strict=True):
        assert answer == twin
    assert any('"hand": {' in text for _, text in first) == (player is not None)


def test_a_finished_games_log_still_names_the_viewers_own_cards(table):
    def deals():
        return [it for it in table.state(table.load(game))["log"] if it["kind"] == "deal"]

    game = ludo_kit.Game("tock", seed=1)
    session_of(game).seats = dict.fromkeys(PLAYERS[1:], "random")
    during = deals()
    game.resign("green")
    assert (game.over, deals()) == (True, during)
    assert [it["player"] for it in during if "cards" in it] == ["red"]
