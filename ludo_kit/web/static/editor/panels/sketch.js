// Draws on the server's board: labels, marked squares, arrows and pieces.

import { drawing, fill, h, svg } from "../../dom.js";

/**
 * `labels` are by square, `marked` are squares, and `pieces` are each player's steps.
 * An arrow is a move's `{player, piece, origin, target}`.
 */
export function sketch(board, { labels = {}, marked = [], arrows = [], pieces = {} }) {
  const picture = drawing(board.svg);
  const at = (square) => `translate(${board.squares[square]})`;
  const marks = marked.map(
    (square) => svg`<circle class="tagged" transform="${at(square)}" r="18"/>`,
  );
  // A star, or any other picture on a square, keeps the middle.
  const pictured = new Set([...picture.querySelectorAll(".mark")].map((it) => it.dataset.square));
  const name = ([square, label]) => {
    const [x, y, size] = pictured.has(square) ? [11, 21, 13] : [0, 6, 18];
    return svg`<text class="square-label" font-size="${Math.min(size, 46 / label.length)}"
      data-label="${square}" transform="${at(square)}" x="${x}" y="${y}">${label}</text>`;
  };
  const names = Object.entries(labels).map(name);
  const lines = arrows.map(({ player, piece, origin, target }) => {
    const [from, to] = [origin, target].map((step) => placesOf(board, player, step, piece)[0]);
    return svg`<g class="way-to"><path d="M${from.join()}L${to.join()}"/>
      <circle transform="translate(${to.join()})" r="17"/></g>`;
  });
  picture.append(...marks, ...names, ...lines, ...tokens(board, pieces));
  return picture;
}

/** A sketch with a caption. */
export const figure = (title, board, drawn) =>
  h("figure", {}, h("figcaption", {}, title), sketch(board, drawn));

/** Each square of a player's route, with its steps. One on a branch goes by its name. */
export function stepLabels(board, player) {
  const labels = {};
  for (const [step, square] of board.players[player].route) {
    if (!labels[square]) labels[square] = String(step);
    else if (step > 0 && !labels[square].includes("/")) labels[square] += `/${step}`;
  }
  return labels;
}

/** Where a pointer is, in the drawing's units. */
export function pointOf(picture, { clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());
  return [x, y];
}

/** Of pairs of a thing and its spot, the thing nearest to a point, if it is within `reach`. */
export function nearest(pairs, [x, y], reach = Infinity) {
  const distance = ([, spot]) => Math.hypot(spot[0] - x, spot[1] - y);
  const best = pairs.reduce((one, other) => (distance(other) < distance(one) ? other : one));
  return distance(best) <= reach ? best[0] : null;
}

/** A frame for a board, which a small screen can enlarge. */
export class Frame {
  #window = h("div.window");
  #zoom = h("button.zoom", { "aria-label": "Zoom", onclick: () => this.#toggle() }, "+");
  element = h("div.frame", {}, this.#window, this.#zoom);

  show(picture) {
    const { scrollLeft, scrollTop } = this.#window;
    fill(this.#window, picture).scrollTo(scrollLeft, scrollTop);
  }

  #toggle() {
    const isZoomed = this.element.classList.toggle("zoomed");
    Object.assign(this.#zoom, { ariaPressed: String(isZoomed), textContent: isZoomed ? "−" : "+" });
  }
}

/** The places for pieces on a square: one, or on a board of points a row of them. */
export function placesOn({ squares, points, pitches }, square) {
  const [x, y] = squares[square];
  return Array.from({ length: points || 1 }, (_, at) => [x, y + at * (pitches[square] ?? 0)]);
}

function placesOf(board, player, step, piece) {
  const { route, slots } = board.players[player];
  const square = route.find(([own]) => own === step)?.[1];
  return square ? placesOn(board, square) : [slots[piece] ?? slots[0]];
}

/** Pieces on one spot are fanned out, so that each shows. */
function tokens(board, pieces) {
  const heights = new Map();
  return Object.entries(pieces).flatMap(([player, steps]) =>
    steps.map((step, piece) => {
      const { colour, ink, letter } = board.players[player];
      const places = placesOf(board, player, step, piece);
      const under = heights.get(`${places[0]}`) ?? 0;
      const [x, y] = places[under] ?? places.at(-1);
      const words = `${letter}${step || ""}`;
      const shift = Math.min(Math.max(0, under + 1 - places.length), 4) * 6;
      heights.set(`${places[0]}`, under + 1);
      return svg`<g class="pawn" data-player="${player}" data-piece="${piece}" data-step="${step}"
        transform="translate(${x + shift} ${y - shift})"><circle class="grip" r="30"/>
        <circle class="disc" r="20" fill="${colour}"/>
        <text y="6" fill="${ink}" font-size="${Math.min(17, 56 / words.length)}">${words}</text></g>`;
    }),
  );
}
