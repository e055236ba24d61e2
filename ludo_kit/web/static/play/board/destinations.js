// Where the legal moves lead: a trail, a frame at its end, and the number of the move's button.

import { svg } from "../../dom.js";
import { hasPiece, isChoice } from "../moves.js";
import { outlined } from "./background.js";
import { coveredMarksAt } from "./covered_marks.js";
import { bearing, cheapest, distance, isSamePlace, offset, overhang, overlap } from "./geometry.js";
import { YARD } from "./token.js";

const DOT = 7;
const FRAME = 18; // from its middle to its side
const NUMBER_PX = 9; // radii, as all sizes here are
const LARGEST_PIN_PX = 14;
const GAPS = [8, 3, 16, 28, 40, 55, 75, 100, 130];
const TURNS = [135, 45, 225, 315, 90, 180, 0, 270, 112, 68, 158, 22, 202, 338, 248, 292];

export class Destinations {
  under = svg`<g aria-hidden="true"/>`;
  over = svg`<g aria-hidden="true"/>`;
  /** Each has a `move`, the `place` of its `frame`, and the disc `label` of its `number`. */
  shown = [];

  constructor(board) {
    this.board = board;
  }

  show(moves, isNumbered = false) {
    const { board } = this;
    this.shown = moves.filter(hasPiece).map((move) => {
      const token = board.token(move.player, move.piece);
      // A move that ends in the yard is marked on the square that sends it there.
      const end = move.target === YARD ? (move.steps.at(-1) ?? YARD) : move.target;
      return { move, token, isNumbered, place: isChoice(move) ? token.spot() : token.spot(end) };
    });
    const inside = isNumbered ? this.#placeInside() : [];
    for (const mark of isNumbered ? [] : this.shown) mark.label = { ...mark.place, r: DOT };
    const covered = coveredMarksAt(inside, [...board.taken, ...inside], board);
    this.#placeOutside([...inside, ...covered]);
    for (const mark of this.shown) {
      Object.assign(mark, {
        trail: this.#trail(mark),
        frame: frame(mark, board.outlineAt(mark.place)),
      });
      mark.number = isNumbered ? number(mark) : dot(mark, overlap(mark.label, board.taken) > DOT);
    }
    const parts = (part) => this.shown.map((mark) => mark[part]);
    this.under.replaceChildren(...parts("trail"), ...parts("frame"));
    this.over.replaceChildren(...parts("number"), ...covered.map(({ element }) => element));
  }

  refit() {
    const lit = this.shown.find(({ number }) => number.matches(".lit"));
    this.show(
      this.shown.map(({ move }) => move),
      this.shown[0]?.isNumbered,
    );
    this.highlight(lit?.move);
  }

  /** Draws the eye to one of the moves, or to none. */
  highlight(move) {
    for (const mark of this.shown) {
      for (const part of [mark.trail, mark.frame, mark.number]) {
        part.classList.toggle("lit", mark.move.index === move?.index);
      }
    }
  }

  /** A number stands in its frame if it has that to itself. */
  #placeInside() {
    const { pixel, taken } = this.board;
    const r = Math.min(FRAME - 2, Math.max(11, NUMBER_PX * pixel));
    const inside = this.shown.filter(({ place }) => {
      const isShared = this.shown.filter((other) => isSamePlace(other.place, place)).length > 1;
      return !isShared && overlap({ ...place, r: 0.9 * r }, taken) < 1;
    });
    for (const mark of inside) mark.label = { ...mark.place, r };
    return inside.map(({ label }) => label);
  }

  /** The other numbers are pinned beside their frames: clear of pieces, and best off the track. */
  #placeOutside(signs) {
    const { box, pixel, taken, track } = this.board;
    const r = Math.max(NUMBER_PX * pixel, Math.min(11, LARGEST_PIN_PX * pixel));
    const obstacles = [...taken, ...signs];
    for (const mark of this.shown.filter(({ label }) => !label)) {
      const others = this.shown.filter(({ place }) => !isSamePlace(place, mark.place));
      const around = [...obstacles, ...others.map(({ place }) => ({ ...place, r: FRAME + 3 }))];
      const options = GAPS.flatMap((gap) =>
        TURNS.map((turn) => ({ ...offset(mark.place, turn, FRAME + r + gap), r, gap })),
      );
      mark.label = cheapest(options, (it) => {
        const harm = overlap({ ...it, r: r + 1 }, around) + overhang(it, box);
        return 60 * harm + 28 * overlap(it, track) + Math.abs(it.gap - GAPS[0]);
      });
      obstacles.push(mark.label);
    }
  }

  /** A dot on each square that is walked over, and dashes for a leap or jump. On points, dashes only. */
  #trail({ move, token, place, label }) {
    const isOnPoints = Object.keys(token.player.piles).length > 0;
    const walked = isOnPoints ? [] : move.steps.map((step) => token.spot(step));
    const dots = walked
      .filter((spot) => !isSamePlace(spot, place))
      .map(
        ({ x, y }) => svg`<circle cx="${x}" cy="${y}" r="${Math.min(4.5, 4 * this.board.pixel)}"/>`,
      );
    const flown = move.is_leap ? [token.place, ...walked] : [walked.at(-1) ?? token.place];
    const to = token.spot(move.target);
    const isStill = isChoice(move) || isSamePlace(flown[0], to);
    const leap = `M${[...flown, to].map(({ x, y }) => `${x} ${y}`).join("L")}`;
    // Where the way forks, dots alone would not tell which squares follow which.
    const isJoined = this.board.table.has_branches && !move.is_leap && walked.length > 0;
    const way = [token.spot(), ...walked].map(({ x, y }) => `${x} ${y}`).join("L");
    const lines = ["way-edge", "way"].map((kind) => svg`<path class="${kind}" d="M${way}"/>`);
    return svg`
      <g class="trail" color="${token.player.colour}">
        ${isJoined ? lines : []}
        <path class="${isOnPoints ? "leap faint" : "leap"}" d="${isStill ? "" : leap}"/>
        ${dots}
        ${isSamePlace(place, label) ? [] : [tail(place, label)]}
      </g>`;
  }
}

function frame({ move, token }, outline) {
  const line = outlined(outline, 2);
  const lines = isChoice(move) ? [] : [svg`<g class="edge">${line}</g>`, line];
  return svg`<g class="target" data-move="${move.index}" color="${token.player.colour}">${lines}</g>`;
}

/** It passes under the pieces, from a pinned number to the edge of its frame. */
function tail(place, label) {
  const [length, half] = [distance(place, label) - FRAME + 3, 0.62 * label.r];
  return svg`
    <path class="tail" d="M0 ${-half}L${length} 0L0 ${half}Z"
      transform="translate(${label.x} ${label.y}) rotate(${bearing(label, place)})"/>`;
}

const dot = ({ move, token, place }, isOnPiece) => svg`
  <circle class="${isOnPiece ? "dot on-piece" : "dot"}" data-move="${move.index}" cx="${place.x}" cy="${place.y}" r="${DOT}"
    fill="${token.player.colour}"/>`;

function number({ move, place, label }) {
  const isPinned = !isSamePlace(place, label);
  return svg`
    <g class="${isPinned ? "number pinned" : "number"}" data-move="${move.index}"
      transform="translate(${label.x} ${label.y}) scale(${label.r / 10})">
      <rect x="-9" y="-9" width="18" height="18" rx="${isPinned ? 9 : 5}"/>
      <text y="4.8">${move.key}</text>
    </g>`;
}
