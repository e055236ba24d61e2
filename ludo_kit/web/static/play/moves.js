// The kinds of move: a walk spends a count, and a choice spends none and may have no piece.

import { groups } from "../groups.js";
import { YARD } from "./board/token.js";

const MOST_ANSWERS = 8;

export const isChoice = (move) => move.way !== null && move.count === 0;

export const hasPiece = (move) => move.piece >= 0;

/** Whether it is a choice about a square or a number. */
export const hasArgument = (move) => move.about !== "";

/** A choice about a number shows no other number, and nor does one that is picked from a list. */
export const hasKey = (move) => move.number === null && !(move.square && move.group);

/** Pieces that are alike give one move, so it is for any of its owner's on that step. */
export const isFor = (move, token) =>
  hasPiece(move) && move.player === token.player.name && move.origin === token.step;

/** The moves that a tap on this piece can mean. In the yard, pieces that differ are drawn apart. */
export function movesOf(token, offered) {
  const moves = offered.filter((move) => isFor(move, token));
  const own = moves.filter((move) => move.piece === token.number);
  return token.step === YARD && own.length ? own : moves;
}

/** What a gesture can play: the walks of every count, and the sums of several. */
export const walksOf = (state, moves) => [
  ...moves.filter((move) => !isChoice(move) && !move.is_wasteful),
  ...state.sums,
];

/**
 * The legal moves, each with the `key` of its button: the walks, from the front piece to the back,
 * and then the choices.
 */
export function numbered(state) {
  const isPartners = (move) => Number(move.player !== state.turn);
  const inOrder = (a, b) => isPartners(a) - isPartners(b) || b.progress - a.progress;
  const walks = state.moves.filter((move) => !isChoice(move));
  const choices = groups(state.moves.filter(isChoice), (move) => move.way);
  const buttons = byButton([walks, ...choices].flatMap((kind) => kind.sort(inOrder)));
  // Several moves may share one button, so the numbers that are on show come first.
  const isUnnumbered = (moves) => Number(moves.length > 1 || !hasKey(moves[0]));
  buttons.sort((a, b) => isUnnumbered(a) - isUnnumbered(b));
  return withKeys(buttons.flat());
}

export const withKeys = (moves) => moves.map((move, n) => ({ ...move, key: n + 1 }));

/** A list of moves for each button. */
export const byButton = (moves) => groups(moves, (move) => move.group ?? move);

/** The buttons once the table asks which move is meant. Too many are grouped by piece or way. */
export function byAnswer(moves) {
  const keys = [
    (move) => (hasArgument(move) && move.group) || move,
    (move) => (hasPiece(move) ? `${move.player} ${move.piece}` : (move.group ?? move)),
    (move) => move.group ?? move,
  ];
  const [apart, ...shared] = keys.map((key) => groups(moves, key));
  return apart.length > MOST_ANSWERS ? (shared.find((it) => it.length > 1) ?? apart) : apart;
}
