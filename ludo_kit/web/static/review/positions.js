// The dialog that goes through a reviewed game: the board at any action, and what Lumi makes of it.

import { get, post } from "../api.js";
import { badge, fill, h } from "../dom.js";
import { nameOf, playerOf } from "../names.js";
import { ErrorLine, openDialog } from "../notices.js";
import { Board } from "../play/board.js";
import { Effects } from "../play/effects.js";
import { hasPiece } from "../play/moves.js";
import { Curve } from "./curve.js";

const KINDS = { luck: "Luck", error: "Error", resignation: "Resigned" };

/** The table is fetched anew, since a board turns the places in it. */
export async function showPositions(id, review, number) {
  const table = await get("games", id);
  const effects = await Effects.load(table);
  if (document.querySelector("dialog.review")) return; // a double tap
  new Positions(table, review, new Board(table, (piece) => effects.drawPiece(piece))).go(number);
}

class Positions {
  #told = h("div.told-of", { "aria-live": "polite" });
  #chances = h("ul.chances", { "aria-label": "Chance of winning" });
  #errors = new ErrorLine();
  #wanted;
  #isAsking = false;

  constructor(table, review, board) {
    Object.assign(this, { table, review, board });
    this.curve = new Curve(table, review, (number) => this.go(number));
    const oninput = ({ target }) => this.go(Number(target.value));
    const range = { type: "range", min: 1, max: review.length, "aria-label": "Action", oninput };
    this.slider = h("input", range);
    const step = (by, label, sign) =>
      h("button", { "aria-label": label, onclick: () => this.go(this.#wanted + by) }, sign);
    const steps = [step(-1, "Earlier", "‹"), this.slider, step(1, "Later", "›")];
    this.moments = review.moments.map((moment) => this.#momentButton(moment));
    const beside = [
      this.#told,
      this.#errors.element,
      this.curve.element,
      h("div.steps", {}, steps),
      this.#chances,
      this.moments.length > 0 && [
        h("h3", {}, "What decided it"),
        h("div.moments-of", {}, this.moments),
      ],
      this.#figures(),
      review.notes.map((note) => h("small", {}, note)),
    ];
    const parts = [h("div.arena", {}, board.element), h("div.beside", {}, beside)];
    this.dialog = openDialog("review", "Review", h("div.review-parts", {}, parts));
  }

  /** One request at a time, so that a drag of the slider does not queue up hundreds. */
  go = this.#errors.reporting(async (number) => {
    this.#wanted = Math.max(1, Math.min(this.review.length, number));
    this.slider.value = this.#wanted;
    this.curve.pointAt(this.#wanted);
    if (this.#isAsking) return;
    this.#isAsking = true;
    try {
      for (let shown; shown !== this.#wanted; ) {
        shown = this.#wanted;
        this.#show(shown, await post(["games", this.table.id, "review", shown]));
      }
    } finally {
      this.#isAsking = false;
    }
  });

  #show(number, { state, title, remarks, played, better }) {
    const marked = (move, key) => (move ? [{ ...move, key }] : []);
    const moves = [...marked(played, better ? "✕" : "✓"), ...marked(better, "✓")];
    this.board.show(state);
    this.board.destinations.show(moves, true);
    this.board.squares.show(moves.filter((move) => move.square));
    const key = better && moves.every(hasPiece) && "✕ played, ✓ better";
    fill(this.#told, h("strong", {}, title), h("p", {}, remarks.join(" ")), h("small", {}, key));
    const chanceOf = ({ side, chances }) =>
      h(
        "li",
        { "aria-label": side.map((player) => nameOf(state, player)).join(" and ") },
        side.map((player) => badge(playerOf(this.table, player))),
        `${Math.round(100 * (chances[number] ?? chances.at(-1)))}%`,
      );
    fill(this.#chances, this.review.curves.map(chanceOf));
    this.review.moments.forEach((moment, n) => {
      this.moments[n].ariaCurrent = moment.number === number ? "true" : null;
    });
  }

  #momentButton({ number, player, kind, change, title }) {
    const onclick = () => {
      this.go(number);
      this.dialog.scrollTo(0, 0);
    };
    const figure = h("span.change", {}, change, h("small", {}, KINDS[kind]));
    return h(
      "button",
      { onclick },
      badge(playerOf(this.table, player)),
      h("span", {}, title),
      figure,
    );
  }

  #figures() {
    const head = ["Player", "Luck", "Errors", "Accuracy"].map((text) => h("th", {}, text));
    const rows = Object.entries(this.review.players).map(([player, figures]) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, nameOf(this.table.state, player)),
        figures.map((figure) => h("td", {}, figure)),
      ),
    );
    return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
  }
}
