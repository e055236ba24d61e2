// The squares that a choice can be about: a frame on each, which a tap picks.

import { svg } from "../../dom.js";
import { groups } from "../../groups.js";
import { outlined } from "./background.js";
import { wallAt } from "./variable_icons.js";

export class OfferedSquares {
  element = svg`<g class="offered" aria-hidden="true"/>`;
  /** Each has the name of its `square`, its `element`, and the `disc` that a tap may hit. */
  shown = [];
  #preview;

  constructor(board) {
    this.board = board;
  }

  /** A square shows the number of its button, if it has one of its own. */
  show(moves) {
    const { table, unit } = this.board;
    this.shown = groups(moves, (move) => move.square).map((here) => {
      const [{ square, key, group }] = here;
      const [x, y, angle] = table.squares[square.replace(/\.home$/, "")];
      const number = group
        ? []
        : [svg`<text x="${x}" y="${y + 7}">${here.length > 1 ? "…" : key}</text>`];
      const frame = outlined(
        { x, y, angle, length: unit, width: unit, isRound: table.has_holes },
        3,
      );
      const element = svg`<g data-square="${square}">${frame}${number}</g>`;
      return { square, element, disc: { x, y, r: unit / 2 } };
    });
    this.element.replaceChildren(...this.shown.map(({ element }) => element));
  }

  /** A wall that the move would build is shown beforehand. */
  highlight(move) {
    this.#preview?.remove();
    for (const { square, element, disc } of this.shown) {
      if (square === move?.square && move.builds_wall) {
        this.#preview = wallAt(this.board.table, disc.x, disc.y);
        element.append(this.#preview);
      }
      element.classList.toggle("lit", square === move?.square);
    }
  }
}
