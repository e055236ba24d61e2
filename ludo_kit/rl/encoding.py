"""Positions and moves as numbers. Pieces are taken in the rising order of their steps."""

from ludo_kit.core.machine import Machine
from ludo_kit.core.position import GAME_SCOPE, NOBODY, PIECE_SCOPE, PLAYER_SCOPE, TURN_SCOPE
from ludo_kit.game import Game
from ludo_kit.playing.moves import Move
from ludo_kit.ruleset.model import Ruleset

_GRANTS_SHOWN = 2


def action_count(ruleset: Ruleset) -> int:
    return 2 * ruleset._program._most_counts * ruleset.pieces


def actions(game: Game) -> dict[int, Move]:
    """By action, the legal moves: `(2 * count's index + backward) * pieces + piece's rank`."""
    table, counts = game._history.machine, game.counts
    ranks = [piece % table.pieces for piece in _ranked(table, table.player)]
    return {
        (2 * counts.index(move.count) + move.backward) * table.pieces
        + ranks.index(move.piece): move
        for move in game.legal_moves()
    }


def observation(game: Game, player: str) -> list[int]:
    table, program = game._history.machine, game.ruleset._program
    slots: dict[int, list[int]] = {scope: [] for scope in range(PIECE_SCOPE + 1)}
    for variable in program.memory.variables.values():
        slots[variable.scope].append(variable.slot)
    seen, seats, own = [], len(table.teams), table.names.index(player)
    for seat in ((own + offset) % seats for offset in range(seats)):
        team, pieces = table.teams[seat], _ranked(table, seat)
        seen += [
            int(team != NOBODY),
            team == table.teams[own],
            seat == table.player,
            table.places[seat],
        ]
        seen += [table.steps[piece] for piece in pieces]
        seen += [table._memory[slot + seat] for slot in slots[PLAYER_SCOPE]]
        seen += [table._memory[slot + piece] for slot in slots[PIECE_SCOPE] for piece in pieces]
    room = program._most_counts + _GRANTS_SHOWN
    seen += [*game.counts, *[0] * room][:room]
    seen += table.dice if table.rolls else [0] * len(table.dice)
    last = 0 if table.last == NOBODY else table.steps[table.last]
    seen += [
        table.turn,
        table.rolls,
        table.repeats * bool(table.rolls),
        bool(table._roll_owed_by),
        last,
    ]
    return seen + [table._memory[slot] for slot in slots[GAME_SCOPE] + slots[TURN_SCOPE]]


def _ranked(table: Machine, seat: int) -> list[int]:
    return sorted(
        range(seat * table.pieces, (seat + 1) * table.pieces), key=table.steps.__getitem__
    )
