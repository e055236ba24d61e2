// The server's drawing of the board: its squares, their marks, the yards, and the snakes.

import { svg } from "../../dom.js";
import { nameOf, teamsOf } from "../../names.js";
import { distance, isSamePlace } from "./geometry.js";

const RIMS = [
  ["#ffffff", "#1d2027"],
  ["#1d2027", "#ffffff"],
  ["#9aa3b2", "#1d2027"],
  ["#e9c9a0", "#1d2027"],
];
const PLAIN_MARKS = ["start", "home"]; // not shown again when a piece covers them
const PLATE_LETTERS = 16;

/** The colour that partners' pieces are rimmed with, and an ink for it; undefined without teams. */
export function rimOf(table, player) {
  const team = teamsOf(table).findIndex((side) => side.includes(player));
  return RIMS[team % RIMS.length];
}

export class Background {
  element = svg`<g class="background" aria-hidden="true"/>`;
  #plates = svg`<g/>`;
  #drawing = svg`<g/>`;

  constructor(table, parts) {
    this.table = table;
    this.#drawing.append(...parts.filter((part) => !part.matches?.(".paper")));
    this.element.append(this.#drawing, this.#plates);
    this.#findSquares();
    for (const yard of this.element.querySelectorAll(".yard")) {
      const isSeated = table.players.some(({ name }) => name === yard.dataset.player);
      yard.classList.toggle("empty", !isSeated);
    }
  }

  /** A board whose squares have the same numbers for everyone is read one way up. */
  get canTurn() {
    return !this.element.querySelector(".jump, .label");
  }

  /** `way` is the whole turn, from how the server drew it. Marks and numbers stay upright. */
  turn(way) {
    const written = ({ a, b, c, d, e, f }) => `matrix(${[a, b, c, d, e, f]})`;
    const back = written(Object.assign(way.inverse(), { e: 0, f: 0 }));
    this.#drawing.setAttribute("transform", written(way));
    const upright = '.numbering text, .mark:not([data-mark="start"], [data-mark="castle"])';
    for (const part of this.#drawing.querySelectorAll(upright)) {
      const rise = 0.35 * part.getAttribute("font-size"); // from its baseline to its middle
      part.dataset.drawnAt ??= part.getAttribute("transform");
      const about = `translate(0 ${-rise}) ${back} translate(0 ${rise})`;
      part.setAttribute("transform", `${part.dataset.drawnAt} ${about}`);
    }
    this.#findSquares();
  }

  #findSquares() {
    const marks = [...this.element.querySelectorAll(".mark")];
    const notable = marks.filter((mark) => !PLAIN_MARKS.includes(mark.dataset.mark));
    this.squares = Object.entries(this.table.squares).map(([name, [x, y, angle]]) => {
      return { name, x, y, angle, mark: notable.find((mark) => mark.dataset.square === name) };
    });
  }

  squareAt(place) {
    return this.squares.find((square) => isSamePlace(square, place));
  }

  /** Each yard says whose it is and who is its partner, unless its colour says it all. */
  showPlates(state, { pixel, box }) {
    const teams = teamsOf(this.table);
    const plates = this.table.players.map((player) => {
      if (!player.name_plate || !(teams.length || state.names[player.name])) return [];
      const partners = teams.flat().filter(({ name }) => player.partners.includes(name));
      const { element, width } = plate(
        nameOf(state, player.name),
        partners,
        rimOf(this.table, player),
      );
      const scale = Math.min(Math.max(1, 0.72 * pixel), player.name_plate.width / width);
      const y = Math.max(box.y + 13 * scale, player.name_plate.top - 13 * scale);
      element.setAttribute("transform", `translate(${player.name_plate.x} ${y}) scale(${scale})`);
      return element;
    });
    this.#plates.replaceChildren(...plates.flat());
  }

  /** Where each player numbers the squares its own way, a device shows those of its own player. */
  showNumbers({ mine, turn }) {
    const viewer = mine.includes(turn) ? turn : (mine[0] ?? turn);
    for (const numbers of viewer ? this.element.querySelectorAll(".numbering") : []) {
      numbers.setAttribute("display", numbers.dataset.player === viewer ? "inline" : "none");
    }
  }

  /** The snake or ladder between two places: its `element`, and `points` along it. */
  jumpBetween(from, to) {
    for (const element of this.element.querySelectorAll(".jump")) {
      const { matrix } = element.transform.baseVal.consolidate();
      if (distance({ x: matrix.e, y: matrix.f }, from) > 1) continue;
      const body = element.querySelector("path");
      const isSnake = element.querySelector("ellipse") !== null;
      const along = (_, n) =>
        DOMPoint.fromPoint(body.getPointAtLength((n / 24) * body.getTotalLength()));
      const bends = isSnake ? Array.from({ length: 24 }, along) : [];
      return { element, points: [...bends.map((point) => point.matrixTransform(matrix)), to] };
    }
  }
}

/** An outline has a middle, an `angle`, a `length` that way and a `width`. A hole's `isRound`. */
export const outlined = ({ x, y, angle, length, width, isRound }, inset = 0) => svg`
  <rect x="${inset - length / 2}" y="${inset - width / 2}" width="${length - 2 * inset}"
    height="${width - 2 * inset}" rx="${Math.min(length, width) / (isRound ? 2 : 5)}"
    transform="translate(${x} ${y}) rotate(${angle})"/>`;

/** Text cannot be measured in place until the board is on the page. */
function widthOf(text) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `800 14px ${getComputedStyle(document.body).fontFamily}`;
  return pen.measureText(text).width;
}

function plate(name, partners, [fill, ink] = RIMS[0]) {
  const letters = [...name];
  const text =
    letters.length > PLATE_LETTERS ? `${letters.slice(0, PLATE_LETTERS - 1).join("")}…` : name;
  const written = widthOf(text);
  const width = written + 16 + (partners.length ? 14 + 21 * partners.length : 0);
  const left = 8 - width / 2;
  const discs = partners.map(
    ({ colour, ink, letter }, n) => svg`
      <g transform="translate(${left + written + 28 + 21 * n})">
        <circle r="9.5" fill="${colour}"/><text y="4.5" font-size="12" fill="${ink}">${letter}</text>
      </g>`,
  );
  const plus = partners.length ? [svg`<text x="${left + written + 9}" y="5">+</text>`] : [];
  const element = svg`
    <g class="plate" fill="${ink}">
      <rect x="${-width / 2}" y="-12" width="${width}" height="24" rx="12" fill="${fill}"/>
      <text x="${left + written / 2}" y="5">${text}</text>${plus}${discs}
    </g>`;
  return { element, width };
}
