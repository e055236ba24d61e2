// Taps and drags on the board. Each goes to whatever is drawn under the finger, or close to it.

import { distance } from "./geometry.js";

const REACH_PX = 22; // from its middle, so that each target is 44 across where there is room
const NEAR_PX = 10; // and from the edge of a larger one
const DRAG_PX = 8;

/**
 * `choosing` has `tap(things)`, `pickUp(token)`, which says whether it may be dragged, and
 * `drop(things)`. The things are the nearest first; each has a `token`, `move` or `square`.
 */
export function watchGestures(board, choosing) {
  let press = null;
  const listen = (kind, listener) => board.element.addEventListener(kind, listener);
  listen("pointerdown", (event) => {
    if (!event.isPrimary || event.button) return;
    const token = thingsAt(board, event).find((it) => it.token?.canMove)?.token;
    press = { x: event.clientX, y: event.clientY, token, isDrag: false };
  });
  listen("pointermove", (event) => {
    if (!press?.token || !event.isPrimary || !event.buttons) return;
    if (!press.isDrag && distance(press, { x: event.clientX, y: event.clientY }) > DRAG_PX) {
      press.isDrag = choosing.pickUp(press.token);
      if (press.isDrag) board.element.setPointerCapture(event.pointerId);
    }
    if (press.isDrag) press.token.follow(pointOf(board, event));
  });
  listen("pointerup", (event) => {
    if (!press?.isDrag || !event.isPrimary) return;
    choosing.drop(thingsAt(board, event), press.token, pointOf(board, event));
  });
  listen("pointercancel", () => {
    if (press?.isDrag) choosing.drop([], press.token);
    press = null;
  });
  listen("click", (event) => {
    if (!press?.isDrag) choosing.tap(thingsAt(board, event));
    press = null;
  });
  listen("keydown", (event) => {
    const token = board.tokens.find(({ element }) => element === event.target);
    if (!token || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    choosing.press(token);
  });
}

function pointOf({ camera }, { clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(camera.element.getScreenCTM().inverse());
}

/** `isUnder` if the finger is on the thing itself, and `isLabel` for a move's number. */
function thingsAt(board, event) {
  const { destinations, squares, tokens, unit, pixel } = board;
  const point = pointOf(board, event);
  // On a board of points, the whole point stands for where a move ends.
  const discsOf = ({ move, token, place }) =>
    [place, ...(token.player.piles[move.target] ?? []).map(([x, y]) => ({ x, y }))].map((it) => ({
      ...it,
      r: unit / 2,
    }));
  const things = [
    ...destinations.shown
      .filter(({ isNumbered }) => isNumbered)
      .map(({ move, label }) => ({ move, disc: label, isLabel: true })),
    ...squares.shown,
    ...tokens.filter((token) => token.isShown).map((token) => ({ token, disc: token.disc })),
    ...destinations.shown.flatMap((it) => discsOf(it).map((disc) => ({ move: it.move, disc }))),
  ];
  return things
    .map((it) => ({ ...it, away: distance(it.disc, point) / pixel, r: it.disc.r / pixel }))
    .filter(({ away, r }) => away <= Math.max(REACH_PX, r + NEAR_PX))
    .map((it) => ({ ...it, isUnder: it.away <= it.r }))
    .sort((a, b) => a.away - b.away);
}
