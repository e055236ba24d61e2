// Under the board: whose turn it is, what has just happened, and the buttons.

import { badge, colours, fill, h } from "../dom.js";
import { botOf, playerOf } from "../names.js";
import { byAnswer, byButton, hasArgument, hasKey, isChoice } from "./moves.js";
import { Picker } from "./picker.js";

/** One button takes the place of another, so the second tap of a double tap must not count. */
export const singleTap = (action) => (event) => event.detail !== 2 && action();

// What takes the focus in a hand. Never the cover, which a second press of a key would lift.
const FOCUS_IN_HAND = [
  ".action.primary",
  ".fan [aria-pressed=true]",
  ".fan button:not([data-barred])",
];

const NOBODY = { colour: "#6b7280", ink: "#ffffff", letter: "=" };

export class TurnBox {
  #who = h("div.who");
  #note = h("p.note", { "aria-live": "polite" });
  #why = h(
    "button.why",
    { onclick: () => this.#explain(!this.#note.matches(".explained")) },
    "Why?",
  );
  #question = h("p.question");
  #choices = h("div.choices");
  #pickers = [];

  /** `handlers` has `play`, `ask`, `cancel`, `showLobby`, `highlight` and `showRanking`. */
  constructor(table, handlers, hand) {
    Object.assign(this, { table, handlers });
    const cancel = h("button.cancel", { onclick: handlers.cancel }, "Cancel");
    const top = h("div.turn-top", {}, this.#who, cancel);
    const told = h("div.told", {}, this.#note, this.#why);
    const parts = [top, hand, told, this.#question, this.#choices];
    this.element = h("section.turn-box.card", { "aria-label": "Turn" }, parts);
  }

  /** The move that is picked from a list, and not yet played. */
  get picked() {
    return this.#pickers.find((picker) => picker.picked)?.picked;
  }

  pickerOf(move) {
    return this.#pickers.find((picker) => picker.has(move));
  }

  /** Walks are made on the board, so without `hasButtons` theirs are for screen readers alone. */
  show({ state, mayAct, isPaused }, moves, hasButtons) {
    this.element.classList.toggle("with-buttons", hasButtons);
    this.state = state;
    this.#pickers = [];
    this.#await(state.awaiting ?? "nothing");
    fill(this.#question, mayAct && state.asks);
    this.element.classList.toggle("with-question", mayAct && state.question !== null);
    if (!state.turn) return this.#showEnd();
    const { title, task, waiting } = state.prompts;
    const bot = botOf(state, state.turn);
    this.#showWho(
      state.turn,
      title,
      mayAct ? task : h("span.waiting", {}, bot && isPaused ? "Paused" : waiting),
    );
    const lobby = h("button.primary", { onclick: this.handlers.showLobby }, "Open the lobby");
    fill(this.#choices, state.in_lobby ? lobby : mayAct && this.#buttons(moves));
  }

  askWhere() {
    const { questions } = this.state.prompts;
    this.#showWho(this.state.turn, questions.where, questions["where.how"]);
  }

  /** Offers only these moves, until one is played or the player goes back. */
  ask(moves) {
    const buttons = byAnswer(moves);
    const ids = questionFor(buttons);
    this.#pickers = [];
    this.#await("answer");
    this.#showWho(this.state.turn, ...ids.map((id) => this.state.prompts.questions[id]));
    fill(
      this.#choices,
      buttons.map((it) => this.#control(it, true, isOfOnePiece(it) && !isOfOnePiece(moves))),
    );
  }

  /** Nothing can be chosen while an action is on its way or being acted out. */
  lock() {
    this.#await("table");
    fill(this.#question);
    for (const { list } of this.#pickers) list.disabled = true;
    for (const button of this.element.querySelectorAll(".choices button")) {
      button.ariaDisabled = "true";
    }
  }

  /** Takes text that replies to the player, or lines that each have `says` and `because`. */
  note(told) {
    const write = ({ says, because }) => [
      says && h("strong", {}, `${says}. `),
      because && h(says ? "span.because" : "span", {}, `${because} `),
    ];
    const hasMore = Array.isArray(told) && told.some(({ says, because }) => says && because);
    this.#note.ariaLive = "polite";
    this.#why.hidden = !hasMore;
    this.#explain(false);
    fill(this.#note, Array.isArray(told) ? told.map(write) : told);
  }

  /** Says what is being acted out. */
  tell({ says, because }) {
    this.note([{ says, because }]);
    this.#note.ariaLive = "off"; // the whole action has been announced
  }

  /** Marks one move's button, as a hint does. */
  recommend(move) {
    const button = this.#choices.querySelector(`[data-move="${move.index}"]`);
    button?.classList.add("recommended"); // the hand may have the button instead
    button?.focus();
  }

  focus() {
    const roll = this.element.closest("main")?.querySelector(".roll");
    const first = this.#choices.querySelector("button:enabled");
    const card = FOCUS_IN_HAND.map((it) => this.element.querySelector(it)).find(Boolean);
    (roll ?? first ?? card)?.focus({ preventScroll: true });
  }

  #explain(isOpen) {
    this.#note.classList.toggle("explained", isOpen);
    this.#why.ariaExpanded = String(isOpen);
  }

  #await(what) {
    this.element.dataset.awaiting = what;
  }

  #showWho(name, title, subtitle) {
    const player = playerOf(this.table, name) ?? NOBODY;
    for (const variable of Object.entries(colours(player))) {
      this.element.style.setProperty(...variable);
    }
    fill(this.#who, badge(player), h("div", {}, h("h2", {}, title), h("small", {}, subtitle)));
  }

  #showEnd() {
    this.#showWho(this.state.winner, this.state.prompts.title, this.state.status);
    fill(this.#choices, [
      h("button.primary", { onclick: this.handlers.showRanking }, "Final ranking"),
    ]);
  }

  #buttons(moves) {
    const hasRoom = moves.every(isChoice);
    return byButton(moves).map((it) => this.#control(it, hasRoom));
  }

  /** Moves that share a button are asked about next; but squares or numbers may be listed here. */
  #control(moves, mayList, isByPiece = false) {
    const { handlers } = this;
    const [move] = moves;
    if (moves.length === 1) return this.#button(move, hasKey(move) ? move.key : "✓");
    if (mayList && hasArgument(move)) {
      const prompt = this.state.prompts.questions[whichOf(move)];
      const onPick = (it) => {
        const task = this.#who.querySelector("small");
        if (it.square) task.textContent = this.state.prompts.questions["pick.again"];
        handlers.highlight(it);
      };
      // The board and the list show which square is meant.
      const titled = (it) => (it.builds_wall ? { ...it, title: it.label } : it);
      this.#pickers.push(new Picker(moves, prompt, (it) => this.#button(titled(it), "✓"), onPick));
      return this.#pickers.at(-1).element;
    }
    const title = isByPiece ? move.piece_title : move.label;
    const owner = colours(playerOf(this.table, move.player));
    const asking = { ...owner, onclick: singleTap(() => handlers.ask(moves)) };
    return h(selectorOf(move), asking, face("…", { title, caption: move.cost }));
  }

  #button(move, key) {
    const { handlers } = this;
    const light = () => handlers.highlight(move);
    const dim = () => handlers.highlight(this.picked);
    const playing = {
      ...colours(playerOf(this.table, move.player)),
      "data-move": move.index,
      onclick: singleTap(() => handlers.play(move)),
      onpointerenter: light,
      onfocus: ({ target }) => target.matches(":focus-visible") && light(),
      onpointerleave: dim,
      onblur: dim,
    };
    return h(selectorOf(move), playing, face(key, move));
  }
}

const selectorOf = (move) => (isChoice(move) ? "button.move" : "button.move.walk");

const isOfOnePiece = (moves) =>
  moves.every(
    ({ player, piece }) => piece >= 0 && player === moves[0].player && piece === moves[0].piece,
  );

const whichOf = (move) =>
  move.square ? "which.square" : hasArgument(move) ? "which.number" : "which.piece";

/** The ids of the prompts that ask which of these buttons is meant, and say how to answer. */
function questionFor(buttons) {
  const moves = buttons.flat();
  if (moves.length === 1) return ["confirm", "confirm.how"];
  const isOneChoice = moves.every((move) => isChoice(move) && move.way === moves[0].way);
  const which = isOneChoice ? whichOf(moves[0]) : "which.move";
  if (which === "which.square") return [which, "pick.square"];
  return [which, buttons.length === moves.length ? "which.how" : "which.pick"];
}

function face(key, { title, caption }) {
  return [h("span.key", {}, key), h("strong", {}, title), h("small", {}, caption)];
}
