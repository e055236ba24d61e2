"""Rulesets and games as the page needs them, with nothing left for it to judge."""

from dataclasses import asdict
from functools import lru_cache
from itertools import islice, takewhile

from ludo_kit.authoring.fields import Json
from ludo_kit.board.geometry import Yard, geometry_of
from ludo_kit.board.map import BoardMap
from ludo_kit.board.model import map_of
from ludo_kit.drawing.labels import Shown
from ludo_kit.drawing.look import look_of
from ludo_kit.drawing.markup import UNIT, WALL, in_units
from ludo_kit.drawing.svg import board_svg
from ludo_kit.game import Game
from ludo_kit.game.cards.narration import card_counting
from ludo_kit.game.events import is_built_in, is_kind
from ludo_kit.game.machines.variables import memory_slots
from ludo_kit.game.model import session_of
from ludo_kit.game.moves import Refusal, is_roll_or_card
from ludo_kit.game.narration import (
    status,
)
from ludo_kit.game.session import Session
from ludo_kit.game.view import shown_variables
from ludo_kit.ruleset.model import Ruleset, program_of
from ludo_kit.ruleset.seating import team_of
from ludo_kit.table import bounds
from ludo_kit.table.party import HOST, Party, Visitor
from ludo_kit.table.play.buttons import offers_view, refusals_of, refusals_view
from ludo_kit.table.play.cards import deck_view, hand_view
from ludo_kit.table.play.log import events_view, latest_events, log_view
from ludo_kit.table.play.metadata import names_of, wording_for
from ludo_kit.table.play.news import news_of
from ludo_kit.table.play.prompts import prompts_view
from ludo_kit.table.play.standings import final_places, standings_view
from ludo_kit.table.play.stored_game import StoredGame
from ludo_kit.wording import Wording

_ROOMY_YARD = 2.5  # squares across, for a name plate
_NO_OFFERS: Json = {"moves": [], "sums": [], "refusals": []}


def table_view(stored: StoredGame) -> Json:
    """What never changes during a game."""
    game, ruleset = stored.game, stored.game.ruleset
    board, program = map_of(ruleset.board), program_of(ruleset)
    return {
        "id": stored.id,
        "name": ruleset.name,
        "board": board_svg(ruleset),
        "unit": UNIT,
        "squares": _squares_view(board, ruleset.pieces),
        "square_names": board.square_names,
        "home": board.home,
        "has_yards": board.design.has_yards,
        "has_holes": board.design.has_links,
        "has_branches": bool(board.branches),
        "wall": f'<svg xmlns="http://www.w3.org/2000/svg"><g class="wall">{WALL}</g></svg>',
        # For the page to leave room.
        "has_choices": bool(program.ways.keys() - {"", "pass"}),
        "player_variables": sum(name.startswith("player.") for name in program.memory.shown),
        "dice": asdict(ruleset.dice),
        "deck": deck_view(ruleset),
        "players": [
            player_view(ruleset, player) | _places_view(board, ruleset.pieces, player)
            for player in game.players
        ],
        "effects": [hook.plugin_name for hook in program.implementations("effects_script")],
    }


def device_view(stored: StoredGame, visitor: Visitor) -> Json:
    """The state that all devices share, and what this one may see and do in it."""
    party, shared = stored.party, state_view(stored)
    mine = [player for player in stored.people if stored.is_held_by(visitor, player)]
    state = {
        **shared,
        **_private_view(stored, mine),
        "edition": stored.edition,
        "names": names_of(stored.game),
        "bots": stored.bots,
        "paused": stored.is_paused,
        "in_lobby": stored.is_in_lobby,
        "is_host": visitor.is_host,
        "is_open": party is not None,
        "mine": mine,
        "free": stored.free_seats,
        "can_undo": shared["can_undo"] and visitor.is_host,
        "can_save": stored.can_save,
        "party": party and _party_view(party, visitor),
    }
    home, words = stored.game.ruleset.board.home, wording_for(stored.game)

    def with_prompts(move: Json) -> Json:
        if "next" not in move:
            return move
        played = state | move["next"] | {"roll": {"player": state["turn"]}}
        return move | {"next": _prompted(move["next"], prompts_view(played, home, words))}

    moves = list(map(with_prompts, state["moves"]))
    return _prompted(state | {"moves": moves}, prompts_view(state, home, words))


def _prompted(view: Json, prompts: Json) -> Json:
    """The prompts take the place of the `refusals`, which they put in words."""
    return {key: it for key, it in view.items() if key != "refusals"} | {"prompts": prompts}


def _private_view(stored: StoredGame, mine: list[str]) -> Json:
    """A device that several people share gets only the hand in turn, and the public log.

    Nobody gets a hand in the lobby, where anyone may still try every seat.
    """
    game = stored.game
    owner = mine[0] if len(mine) == 1 else game.turn
    has_hands = program_of(game.ruleset).has_hands
    if not has_hands or stored.is_in_lobby or owner is None or owner not in mine:
        return {}
    words, private = wording_for(game), {}
    if not game.over:
        offers, refused = _secret_offers(stored) if owner == game.turn else (_NO_OFFERS, [])
        private = {"hand": hand_view(stored.session, owner, refused, words), **offers}
    if len(mine) > 1:
        return private
    events, log = latest_events(stored), state_view(stored)["log"][:]
    for at, event in enumerate(events):
        if is_built_in(event) and owner in (event.seen_by or ()):
            log[at] = events_view(events[at : at + 2], game.ruleset, words, owner)[0]
    return private | {"log": log, "events": log[len(log) - len(stored.events) :]}


def _party_view(party: Party, visitor: Visitor) -> Json:
    """The view holds nothing by which one device could pass for another."""
    kinds = {HOST: "host", visitor.holder: "you"}
    return {
        "holders": {player: kinds.get(holder, "guest") for player, holder in party.holders.items()},
        "claims": {player: kinds.get(holder, "guest") for player, holder in party.claims.items()},
        "undos": party.undos,
        "rematch": party.rematch,
    }


@lru_cache(2 * bounds.OPEN_GAMES)
def state_view(stored: StoredGame) -> Json:
    """What every device is sent. Where there are hands, it has no moves."""
    game = stored.game.copy()
    session, view, words = session_of(game), game.view(), wording_for(game)
    log, now = log_view(latest_events(stored), game.ruleset, words), status(session.machine)
    shown = zip(view["shown"], shown_variables(session), strict=True)
    return {
        **view,
        **(_NO_OFFERS if stored.has_secrets else _offers(stored, session)[0]),
        "version": stored.version,
        "previous": stored.previous,
        "events": log[len(log) - len(stored.events) :],
        "log": log,
        "opening": _opening_view(game, words),
        "status": words.say("cheer", status=now) if game.winner else words.capitalised(now),
        "actions": stored.session.length,
        "can_undo": stored.length_after_undo is not None,
        "shown": [{**plain, **_shown_view(item, words)} for plain, item in shown],
        "variables": _variables_view(game),
        "news": news_of(stored, words),
        "final_places": final_places(game),
        "standings": standings_view(game, words),
    }


@lru_cache(bounds.OPEN_GAMES)
def _secret_offers(stored: StoredGame) -> tuple[Json, list[Refusal]]:
    """Kept out of `state_view`, so that no other device waits longer for a hand of many moves."""
    return _offers(stored, stored.session.copy())


def _offers(stored: StoredGame, session: Session) -> tuple[Json, list[Refusal]]:
    turn, words = stored.game.turn, wording_for(stored.game)
    refused = refusals_of(session, turn)
    offers = offers_view(session, words, has_sums=turn not in stored.bots)
    return offers | {"refusals": refusals_view(refused)}, refused


def _shown_view(item: Shown, words: Wording) -> Json:
    """The `sign` is what the legend explains by the `title`; a piece or square bears the `tag`."""
    texts = {"amount": item.amount, "title": item.title, "in_full": item.in_full}
    tag = item.sign if item.says_enough else f"{item.sign}{item.value}"
    look = {"sign": item.sign, "tag": tag, "is_wall": item.is_wall}
    return {key: words.text(it) for key, it in texts.items()} | look


def _variables_view(game: Game) -> Json:
    """Each player's `own` and its `pieces`', for a script's `drawPiece`; with no script, none."""
    if not program_of(game.ruleset).implementations("effects_script"):
        return {}
    machine = session_of(game).machine
    found: Json = {
        player: {"own": {}, "pieces": [{} for _ in steps]} for player, steps in game.pieces.items()
    }
    for slot in memory_slots(game.ruleset, machine.seated()).values():
        if slot.player:
            side = found[slot.player]
            variables = side["own"] if slot.piece is None else side["pieces"][slot.piece]
            variables[slot.variable.partition(".")[2]] = machine.read(slot.at)
    return found


def _opening_view(game: Game, words: Wording) -> Json | None:
    """The roll-off, until the action after it. It comes after any questions of `start`."""
    session = session_of(game)
    latest = islice(session.latest_events(), bounds.LOG_LINES)
    since = list(takewhile(lambda event: not is_kind(event, "move", "choice", "resign"), latest))
    since.reverse()
    throws = [event.to_dict() for event in since if is_kind(event, "opening")]
    for throw in throws if game.ruleset.deck else ():
        throw["card"] = game.ruleset.deck and card_counting(throw["total"], game.ruleset.deck).name
    if not throws or game.over or any(map(is_roll_or_card, session.latest_actions())):
        return None
    first, roll = session.start.turn, next((it for it in since if is_kind(it, "roll")), None)
    title = words.say("begins.shared" if roll else "begins", player=first, dice=roll and roll.dice)
    return {"throws": throws, "first": first, "title": title}


def player_view(ruleset: Ruleset, player: str) -> Json:
    partners = [partner for partner in team_of(ruleset, player) if partner != player]
    return {"name": player, "partners": partners, **asdict(look_of(ruleset).styles[player])}


def _places_view(board: BoardMap, pieces: int, player: str) -> Json:
    geometry, steps = geometry_of(board, pieces), (*board.steps, *board.off_route[player])
    return {
        "name_plate": _name_plate_view(geometry.yards[player]) if board.design.has_yards else None,
        "spots": {step: in_units(geometry.spot(player, step)) for step in steps},
        "piles": {
            step: list(map(in_units, pile))
            for step in board.steps
            if len(pile := geometry.pile(player, step)) > 1
        },
        "slots": list(map(in_units, geometry.yards[player].slots(pieces))),
    }


def _name_plate_view(yard: Yard) -> Json | None:
    """Where a name plate can stand over the waiting pieces, and how wide it may be."""
    if min(yard.width, yard.height) < _ROOMY_YARD:
        return None
    x, top = in_units((yard.x, yard.y - yard.inner()[1] / 2))
    return {"x": x, "top": top, "width": max(yard.width - 0.5, 3.4) * UNIT}


def _squares_view(board: BoardMap, pieces: int) -> dict[str, tuple[float, ...]]:
    """The middle of each square, and how far it is turned."""
    tiles = geometry_of(board, pieces).tiles
    return {str(cell): (*in_units((tile.x, tile.y)), tile.angle) for cell, tile in tiles.items()}
