// A game in play. It shows the state that its flow holds, and tells the flow what the player chose.

import { get } from "../api.js";
import { capital, fill, h, spoken } from "../dom.js";
import { announce, reporting } from "../notices.js";
import { Board } from "./board.js";
import { Director } from "./director.js";
import { Dock } from "./dock.js";
import { Effects } from "./effects.js";
import { Flow } from "./flow.js";
import { pace } from "./motion.js";
import { isChoice, isFor } from "./moves.js";
import { legend, logLines, playerChips, rollOff, showRanking } from "./panels.js";
import { remark, whyNot } from "./reasons.js";

const sentencesOf = ({ says, explanations }) => [`${capital(says)}.`, ...explanations.map(capital)];

export class PlayScreen {
  beside = h("div.beside"); // for the flow to fill; it stands by the players
  #players = h("ul.players", { "aria-label": "Players" });
  #legend = h("ul.legend", { "aria-label": "On the board" });
  #log = h("ol", { tabindex: 0, "aria-label": "Log, latest first" });
  #opening = h("div.opening");
  #closed = new AbortController();
  #count = null; // the die that the player has picked

  constructor(id) {
    this.id = id;
  }

  async open() {
    const table = await get("games", this.id);
    this.table = table;
    const effects = await Effects.load(table);
    const hands = this.#hands;
    this.title = table.name;
    this.board = new Board(table, {
      drawPiece: (player) => effects.drawPiece(player),
      onPiece: (token) => this.#tapPiece(token),
      onTarget: (moves) => this.#playOneOf(moves),
    });
    this.dock = new Dock(table, hands);
    this.flow = new Flow(table, this);
    this.director = new Director(this.board, this.dock, effects);
    this.element = this.#layOut();
    addEventListener("keydown", (event) => this.#press(event), { signal: this.#closed.signal });
    this.flow.start();
  }

  close() {
    this.#closed.abort();
    this.flow?.close();
  }

  pulse() {
    return this.flow.pulse();
  }

  get state() {
    return this.flow.state;
  }

  /** Shows the flow's state. The pieces take `ms` to reach their places. */
  show(ms = 160) {
    const { table, state } = this;
    this.#count = this.#walks[0]?.count ?? null;
    this.element.dataset.actions = state.actions;
    this.board.show(state, ms);
    fill(this.#legend, legend(state));
    fill(this.#players, playerChips(table, state));
    fill(this.#log, logLines(table, state));
    const isOpening = !state.actions && state.turn && table.opening.length > 0;
    fill(this.#opening, isOpening && rollOff(table, state.turn));
    this.dock.note(remark(state));
    this.#showChoices();
  }

  /** Takes no more taps until the next `show`. */
  lock() {
    this.dock.lock();
    this.board.offer(null, []);
    fill(this.#opening);
  }

  /** Acts out the events that lead to `next`, if it follows on from the state that is shown. */
  async actOut(next) {
    if (next.previous !== this.state.version) {
      const now = next.turn ? `${spoken(next.turn)} to ${next.awaiting}.` : "The game is over.";
      return announce(now);
    }
    announce(next.events.flatMap(sentencesOf).join(" "));
    if (pace()) await this.director.perform(next.events);
  }

  note(text) {
    this.dock.note(text);
  }

  hint = reporting(async () => {
    const hint = await this.flow.hint();
    if (!hint) return;
    if (!isChoice(hint.move)) this.#pick(hint.move.count);
    this.dock.recommend(hint.move);
    this.board.marks.highlight(hint.move);
    this.dock.note(capital(hint.reason));
  });

  showRanking() {
    showRanking(
      this.table,
      this.state,
      reporting(() => this.flow.rematch()),
    );
  }

  get #hands() {
    return {
      roll: () => this.flow.roll(),
      play: (move) => this.flow.play(move),
      pickCount: (count) => this.#pick(count),
      highlight: (move) => this.board.marks.highlight(move),
      showRanking: () => this.showRanking(),
    };
  }

  /** The walks of the picked count, and then the choices, which need none. */
  get #moves() {
    const walks = this.#walks.filter((move) => move.count === this.#count);
    return this.flow.mayAct ? [...walks, ...this.state.moves.filter(isChoice)] : [];
  }

  get #walks() {
    return this.state.moves.filter((move) => !isChoice(move));
  }

  #layOut() {
    const { width, height } = this.board.box;
    const arena = h("div.arena", { "--aspect": width / height }, this.board.element, this.#opening);
    const log = h("section.log.card", {}, h("h2", {}, "Log"), this.#log);
    const title = h("h1", {}, this.title);
    return h(
      "main.play",
      {},
      title,
      h("div.standing", {}, this.#players, this.beside, this.#legend),
      arena,
      this.dock.element,
      this.flow.toolbar.element,
      log,
    );
  }

  #showChoices() {
    const { state } = this;
    const focused = document.activeElement;
    this.dock.show(this.flow, this.#moves, this.#count);
    this.board.offer(this.flow.mayAct ? state.turn : null, this.#moves);
    const hasLostFocus = focused === document.body || !focused.isConnected;
    if (hasLostFocus || this.board.element.contains(focused)) this.dock.focus();
  }

  #pick(count) {
    if (this.flow.isBusy) return;
    const reasons = this.state.refusals.filter((refusal) => refusal.count === count);
    if (!this.#walks.some((move) => move.count === count)) {
      return this.dock.note(`The ${count} cannot be played now. ${reasons[0]?.says ?? ""}`);
    }
    this.#count = count;
    this.dock.note("");
    this.#showChoices();
  }

  #tapPiece(token) {
    if (this.flow.isBusy) return;
    const moves = this.#moves.filter((move) => isFor(move, token));
    if (!moves.length) {
      token.shake();
      return this.dock.note(whyNot(token, this.table, this.state, this.#count));
    }
    if (moves.length === 1) this.board.exchange(token, moves[0].piece);
    this.#playOneOf(moves);
  }

  #playOneOf(moves) {
    if (moves.length === 1) return void this.#hands.play(moves[0]);
    this.dock.note("That could mean more than one move. Choose with the buttons.");
    for (const move of moves) this.dock.recommend(move);
  }

  #press(event) {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    if (isTaken || document.querySelector("dialog")) return;
    const key = event.key.toLowerCase();
    const counts = [...new Set(this.#walks.map((move) => move.count))];
    const move = /^[1-9]$/.test(key) && this.#moves[key - 1];
    if (move) this.#hands.play(move);
    else if (key === "u") this.flow.undo();
    else if (key === "h") this.hint();
    else if (key === "r" && this.flow.mayAct && this.state.awaiting === "roll") this.flow.roll();
    else if (key === "d" && this.flow.mayAct && counts.length) {
      this.#pick(counts[(counts.indexOf(this.#count) + 1) % counts.length]);
    }
  }
}
