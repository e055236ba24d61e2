// The words on a move's button: a title that names the piece or the way, and the deed under it.

import { hasPiece, isChoice } from "./moves.js";
import { nameOf, withNames } from "./names.js";
import { captionOf, ofPiece } from "./shown.js";

const lower = (text) => text.charAt(0).toLowerCase() + text.slice(1);

export function captionFor(move, state) {
  const deed = withNames(state, move.deed);
  if (!hasPiece(move)) return { title: move.label, deed };
  const piece = pieceOf(move, state);
  if (!move.way) return { title: piece, deed };
  return {
    title: move.label,
    deed: [piece, deed].filter(Boolean).join(isChoice(move) ? ": " : " "),
  };
}

/** Two pieces on one step can differ, so what tells them apart is named too. */
function pieceOf(move, state) {
  const isOwn = move.player === state.turn;
  const piece = isOwn ? move.subject : `${nameOf(state, move.player)}’s ${lower(move.subject)}`;
  const traits = traitsOf(move, state);
  const isAlike = (other) =>
    ["player", "origin", "count", "way", "backward"].every((key) => other[key] === move[key]) &&
    traitsOf(other, state) === traits;
  const twins = state.moves.filter(isAlike);
  const apart = twins.length > 1 ? whichTwin(move, twins, state) : "";
  const details = [traits, apart].filter(Boolean).join(", ");
  return details ? `${piece} (${details})` : piece;
}

const traitsOf = (move, state) =>
  ofPiece(state.shown, move.player, move.piece).map(captionOf).join(", ");

/** They differ in something that a rule keeps to itself, as a rule mostly does by having moved one. */
function whichTwin(move, twins, { log }) {
  const isOneOf = (event) => twins.some(({ piece }) => piece === event.piece);
  const last = log.findLast((it) => it.kind === "move" && it.player === move.player && isOneOf(it));
  if (last?.piece === move.piece) return "moved last";
  const others = twins.filter(({ piece }) => piece !== last?.piece);
  const place = others.findIndex(({ index }) => index === move.index);
  return place ? `no. ${place + 1}` : "";
}
