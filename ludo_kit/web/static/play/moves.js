// The kinds of move: a walk spends a count, and a choice spends none and may have no piece.

import { groups } from "./groups.js";

export const isChoice = (move) => move.way !== null && move.count === 0;

export const hasPiece = (move) => move.piece >= 0;

/** Pieces that are alike give one move, so it is for any of its owner's on that step. */
export const isFor = (move, token) =>
  hasPiece(move) && move.player === token.player.name && move.origin === token.step;

/**
 * What is offered with the picked `count`, each move with the `number` of its button: the walks,
 * from the front piece to the back, and then the choices, which need no count.
 */
export function numbered(state, count) {
  const isPartners = (move) => Number(move.player !== state.turn);
  const inOrder = (a, b) => isPartners(a) - isPartners(b) || b.origin - a.origin;
  const walks = state.moves.filter((move) => !isChoice(move) && move.count === count);
  const choices = groups(state.moves.filter(isChoice), (move) => move.way);
  // Several pieces share one button for a choice, so the numbers that are on show come first.
  choices.sort((a, b) => Number(a.length > 1) - Number(b.length > 1));
  const moves = [walks, ...choices].flatMap((kind) => kind.sort(inOrder));
  return moves.map((move, n) => ({ ...move, number: n + 1 }));
}

/** A list of moves for each button. */
export const byButton = (moves) => groups(moves, (move) => (isChoice(move) ? move.way : move));
