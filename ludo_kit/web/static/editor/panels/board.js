// The board: its shape, the names and steps of its squares, its tags, snakes, ladders and branches.

import { fill, h } from "../../dom.js";
import { askFirst } from "../../notices.js";
import { capital, listed } from "../../words.js";
import { chip, fold, labelled, menu, refill, textField } from "../parts.js";
import { BoardDrawing } from "./board_drawing.js";
import { branchChips, branchForm, branchMarks } from "./branches.js";
import { allowLinking } from "./dragging.js";
import { Frame, nearest, pointOf, sketch, stepLabels } from "./sketch.js";

const SHAPES = [
  ["cross", "A new cross"],
  ["line", "A new line"],
  ["ring", "A new ring"],
  ["spiral", "A spiral"],
  ["eight", "A figure of eight"],
];
// The tools that join two squares: each one's name, and how it is used.
const LINKING = {
  link: [
    "Snake or ladder",
    "Drag from a square to a later one for a ladder, or to an earlier one for a snake. " +
      "Tap where one begins to take it away.",
  ],
  branch: ["Branch", "Drag from where a new branch begins to where it ends, or tap both squares."],
};

export class BoardPanel {
  #shape = h("div.shape");
  #tags = h("div.form");
  #frame = new Frame();
  #about = h("p.about-square", { role: "status" });
  #stale = h(
    "p.refusal",
    { hidden: true },
    "The board cannot be drawn until its errors are fixed.",
  );
  #labelledFor = ""; // a player, whose steps are shown; or else the squares' names are
  #tag = null;
  #isForEveryone = false;
  #linking = null; // the tool, if it is one of those
  #branch = null; // the name of the one that is being changed
  #branchFields = h("div.branch-form");
  #earlierBranches = null; // their names, while a new one is awaited
  #linkFrom = null; // the square that was tapped first

  constructor(editor) {
    this.editor = editor;
    this.body = h(
      "div.tagging",
      {},
      this.#tags,
      this.#about,
      this.#frame.element,
      this.#branchFields,
    );
    this.element = [this.#shape, this.#stale, this.body];
  }

  show({ board, shape }) {
    this.#stale.hidden = Boolean(board);
    this.body.inert = !board;
    this.#shape.inert = !shape;
    if (this.editor.tabs.shown === "board") this.opened();
  }

  opened() {
    const { board, shape } = this.editor.known;
    if (board && !(this.#labelledFor in board.players)) this.#labelledFor = "";
    if (shape) refill(this.#shape, this.#shapeFields(shape), board && this.#labelsField(board));
    if (!board) return;
    const laid = board.branches.find(({ name }) => this.#earlierBranches?.includes(name) === false);
    if (laid) [this.#branch, this.#earlierBranches] = [laid.name, null];
    refill(this.#tags, this.#tagFields(board));
    const names = Object.fromEntries(Object.keys(board.squares).map((name) => [name, name]));
    const labels = this.#labelledFor ? stepLabels(board, this.#labelledFor) : names;
    if (!board.squares[this.#linkFrom]) this.#linkFrom = null;
    const tagged = Object.hasOwn(board.tags, this.#tag) ? board.tags[this.#tag] : [];
    const marked = this.#linkFrom ? [this.#linkFrom] : tagged;
    const picture = sketch(board, { labels, marked });
    const branch = board.branches.find(({ name }) => name === this.#branch);
    picture.querySelector(".square-label").before(...branchMarks(board, branch));
    this.#showBranches(board, branch);
    picture.addEventListener("click", (event) => {
      const square = nearest(Object.entries(board.squares), pointOf(picture, event), board.unit);
      if (square && !this.#linking) this.#tapped(board, square);
    });
    const join = (from, to) =>
      this.#linking === "branch" ? this.#branched(board, from, to) : this.#linked(board, from, to);
    if (this.#linking) allowLinking(picture, board, join);
    this.#frame.show(picture);
    if (laid) this.#branchFields.firstChild?.scrollIntoView({ block: "nearest" });
    this.#describe(board);
  }

  /** Asks first, if somebody has worked on the board. */
  replacing(action) {
    if (!this.editor.known.shape.is_handmade) return action();
    const text = "The squares, tags, branches, snakes and ladders that you laid may be lost.";
    askFirst("Replace your board?", text, "Replace it", action);
  }

  #shapeFields({ kind, sizes = {}, is_handmade }) {
    const { boards } = this.editor.language;
    const choices = [
      ["", "As inherited"],
      ...boards.map((name) => [name, capital(name)]),
      ...SHAPES,
      ...(kind === "own" ? [["own", "Your own"]] : []),
    ];
    const choose = (picked) => {
      if (is_handmade) this.opened(); // the menu shows the old board until the answer is yes
      this.replacing(() => this.editor.change({ do: "shape", kind: picked }));
    };
    const isDrawn = ["own", "ring", "spiral", "eight"].includes(kind);
    const onclick = () => new BoardDrawing(this.editor, isDrawn && this.editor.known.board);
    const size = ([name, value]) =>
      labelled(
        capital(name),
        textField({ type: "number", value, min: 2, "data-key": name }, (text) =>
          this.editor.change({ do: "size", size: name, value: text || value }),
        ),
      );
    return [
      labelled("Board", menu({ "data-key": "shape" }, choices, kind, choose)),
      Object.entries(sizes).map(size),
      h("button.draw", { onclick, "data-key": "draw" }, isDrawn ? "Redraw" : "Draw my own"),
    ];
  }

  #labelsField({ players }) {
    const steps = Object.keys(players).map((name) => [name, `${capital(name)}'s steps`]);
    const choose = (player) => {
      this.#labelledFor = player;
      this.opened();
    };
    const choices = [["", "Square names"], ...steps];
    return labelled("Show", menu({ "data-key": "labels" }, choices, this.#labelledFor, choose));
  }

  #choose(tag, linking = null, branch = null) {
    [this.#tag, this.#linking, this.#branch, this.#linkFrom] = [tag, linking, branch, null];
    this.opened();
    if (branch) this.#branchFields.scrollIntoView({ block: "nearest" });
    else if (tag || linking) this.#frame.element.scrollIntoView({ block: "nearest" });
  }

  /** The branches are listed under the board, so that a new one does not move it. */
  #showBranches({ branches }, branch) {
    const shown = branches.filter(({ faults }) => faults.length || this.#linking === "branch");
    const follow = (name) => {
      this.#branch = name;
    };
    refill(
      this.#branchFields,
      branchChips(shown, this.#branch, (name) => this.#choose(null, "branch", name)),
      branch && branchForm(this.editor, branch, follow),
    );
  }

  #tagFields({ tags, missing }) {
    const tool = ([key, [words]]) =>
      chip(words, this.#linking === key, {
        "data-key": key,
        onclick: () => this.#choose(null, this.#linking === key ? null : key),
      });
    const names = new Set([...Object.keys(tags), ...missing, this.#tag].filter(Boolean));
    const button = (tag) =>
      chip(missing.includes(tag) ? `${tag} (needed)` : tag, tag === this.#tag, {
        "data-key": `tag ${tag}`,
        onclick: () => this.#choose(tag === this.#tag ? null : tag),
      });
    const naming = { placeholder: "New tag", "aria-label": "New tag", autocapitalize: "off" };
    const onchange = ({ target }) => {
      this.#isForEveryone = target.checked;
    };
    const everyone = h("input", { type: "checkbox", checked: this.#isForEveryone, onchange });
    return [
      h(
        "div.pills",
        { role: "group", "aria-label": "Tags" },
        Object.entries(LINKING).map(tool),
        [...names].map(button),
        textField(naming, (name) => this.#afterThisTap(() => this.#choose(fold(name) || null))),
      ),
      this.#tag && h("label", {}, everyone, "The same step for every player"),
    ];
  }

  /** A field is left by a press, and a redraw must wait until that has become a click. */
  async #afterThisTap(redraw) {
    await this.editor.released();
    redraw();
  }

  #tapped(board, square) {
    this.square = square;
    this.#describe(board);
    if (!this.#tag) return;
    const step = this.#isForEveryone ? this.#stepsOn(board, square)[0]?.[1] : 0;
    this.editor.change({ do: "tag", tag: this.#tag, square, step });
  }

  /** A drag or two taps lay a snake or a ladder. A tap where one begins takes it away. */
  #linked(board, from, to) {
    const first = from === to ? (this.#linkFrom ?? from) : from;
    const ends = this.#stepsOn(board, first).flatMap(([player, origin]) =>
      this.#stepsOn(board, to)
        .filter(([other]) => other === player)
        .map(([, target]) => ({ origin, target })),
    );
    const removed = first === to && ends.find(({ origin }) => origin in board.jumps);
    const link = first === to ? removed && { ...removed, target: removed.origin } : ends[0];
    this.#linkFrom = first === to && !link && !this.#linkFrom ? first : null;
    if (link) this.editor.change({ do: "link", ...link });
    else if (first !== to) this.editor.problems.refuse("No player's route has both squares.");
    this.opened();
  }

  /** A drag or two taps lay a branch. Its form then opens. */
  async #branched(board, from, to) {
    const origin = from === to ? (this.#linkFrom ?? from) : from;
    this.#linkFrom = origin === to && !this.#linkFrom ? origin : null;
    this.opened();
    if (origin === to) return;
    this.#earlierBranches = board.branches.map(({ name }) => name);
    if (!(await this.editor.change({ do: "lay_branch", origin, target: to })))
      this.#earlierBranches = null;
  }

  /** Pairs of a player and its step there. The player who is shown comes first, or the soonest. */
  #stepsOn({ players }, square) {
    const found = Object.entries(players).flatMap(([player, { route }]) =>
      route.filter(([step, name]) => name === square && step > 0).map(([step]) => [player, step]),
    );
    const rank = ([player, step]) => (player === this.#labelledFor ? 0 : step);
    return found.sort((one, other) => rank(one) - rank(other));
  }

  #describe(board) {
    const { square } = this;
    if (this.#linking) return void fill(this.#about, LINKING[this.#linking][1]);
    const advice = this.#tag
      ? `Tap squares to put them in ${this.#tag}, or to take them out.`
      : "Pick a tag to mark squares with it. Rules can then ask for it.";
    if (!board.squares[square]) return void fill(this.#about, advice);
    const steps = this.#stepsOn(board, square).map(([player, step]) => `${player} ${step}`);
    const tags = Object.keys(board.tags).filter((tag) => board.tags[tag].includes(square));
    const facts = [steps.join(", "), tags.length ? `in ${listed(tags)}` : "in no tag"];
    fill(this.#about, h("strong", {}, square), `: ${facts.filter(Boolean).join("; ")}.`);
  }
}
