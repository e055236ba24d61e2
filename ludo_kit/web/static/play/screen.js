// A game in play. It shows its `GameClient`'s state, and tells the client what the player chose.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { announce, reporting } from "../notices.js";
import { Animator } from "./animator.js";
import { Banners } from "./banners.js";
import { watchGestures } from "./board/gestures.js";
import { Board } from "./board.js";
import { Choosing } from "./choosing.js";
import { GameClient } from "./client.js";
import { Effects } from "./effects.js";
import { Hand } from "./hand.js";
import { Log } from "./log.js";
import { pace, ROLL_OFF_MS } from "./motion.js";
import { legend, Panels, rollOff } from "./panels.js";
import { showRanking } from "./ranking.js";
import { singleTap, TurnBox } from "./turn_box.js";

export class PlayScreen {
  beside = h("div"); // for the client to fill; it stands by the players
  #legend = h("ul.legend", { "aria-label": "On the board" });
  #opening = h("div.opening");
  #openingSeen; // the version whose roll-off has given way
  #closed = new AbortController();
  #sizes = new ResizeObserver(() => this.client.isBusy || this.board.refit());

  constructor(id) {
    this.id = id;
  }

  async open() {
    const table = await get("games", this.id);
    this.table = table;
    const effects = await Effects.load(table);
    this.title = table.name;
    this.board = new Board(table, (piece) => effects.drawPiece(piece));
    this.hand = new Hand(table, this.#handlers);
    this.turnBox = new TurnBox(table, this.#handlers, this.hand.element);
    this.panels = new Panels(
      table,
      singleTap(() => this.client.roll()),
    );
    this.banners = new Banners(table);
    this.log = new Log(table);
    this.client = new GameClient(table, this);
    this.choosing = new Choosing(this.client, this.board, this.turnBox, this.hand);
    this.animator = new Animator(this, effects);
    this.element = this.#layOut();
    watchGestures(this.board, this.choosing);
    addEventListener("keydown", (event) => this.#press(event), { signal: this.#closed.signal });
    this.client.start();
    this.#sizes.observe(this.board.element.parentElement);
  }

  close() {
    this.#closed.abort();
    this.#sizes.disconnect();
    this.client?.close();
  }

  poll() {
    return this.client.poll();
  }

  get state() {
    return this.client.state;
  }

  /** Shows the client's state. The pieces take `ms` to reach their places. */
  show(ms = 160) {
    const { state } = this;
    this.element.dataset.actions = state.actions;
    fill(this.#legend, legend(state));
    this.log.show(state);
    this.#showOpening();
    this.board.show(state, ms);
    for (const token of this.board.tokens) token.wasDropped = false;
    this.panels.show(this.client, this.board);
    this.choosing.begin();
  }

  /** Takes no more taps until the next `show`. */
  lock() {
    this.choosing.end();
    this.panels.lock();
    fill(this.#opening);
  }

  /** Acts out the events that lead to `next`, if it follows on from the state that is shown. */
  async actOut(next) {
    this.hand.leaveFor(next);
    if (next.previous !== this.state.version) return announce(next.news || next.status);
    const lines = next.events.flatMap((event) => event.table_lines);
    announce(lines.map(({ says }) => `${says}.`).join(" "));
    if (pace()) await this.animator.perform(next.events, this.state.turn in this.state.bots);
  }

  note(text) {
    this.turnBox.note(text);
  }

  hint = reporting(async () => {
    if (this.hand.isCovered) return this.note(this.hand.offered.prompts.task);
    const hint = await this.client.hint(this.hand.offered.moves[0]?.after_card);
    if (hint) this.choosing.recommend(hint);
  });

  showRanking() {
    const rematch = reporting(() => this.client.rematch());
    showRanking(this.table, this.state, rematch);
  }

  /** The roll-off covers the board, so it gives way where a move is to be made with its dice. */
  #showOpening() {
    const { opening, version, awaiting, in_lobby } = this.state;
    if (in_lobby) return;
    fill(
      this.#opening,
      opening && this.#openingSeen !== version && rollOff(this.table, this.state),
    );
    if (!opening || awaiting !== "move") return;
    const hide = () => {
      const isCovered = document.querySelector("dialog");
      if (isCovered) return void setTimeout(hide, ROLL_OFF_MS);
      this.#openingSeen = version;
      if (this.state.version === version) fill(this.#opening);
    };
    setTimeout(hide, ROLL_OFF_MS);
    this.element.addEventListener("pointerdown", hide, { once: true });
  }

  get #handlers() {
    return {
      play: (move) => this.client.play(move),
      ask: (moves) => this.choosing.ask(moves),
      change: () => this.choosing.offerAnew(),
      cancel: () => this.choosing.cancel(),
      showLobby: () => this.client.party.showLobby(),
      highlight: (move) => this.board.highlight(move),
      showRanking: () => this.showRanking(),
    };
  }

  #layOut() {
    const { width, height } = this.board.box;
    const arena = h("div.arena", {}, this.board.element, this.banners.element, this.#opening);
    const stage = h("div.stage", {}, this.panels.element, arena);
    const standing = h("div.standing", {}, this.#legend, this.beside);
    const parts = [
      this.client.toolbar.element,
      stage,
      this.turnBox.element,
      standing,
      this.log.element,
    ];
    const sizing = {
      "--aspect": width / height,
      "data-choices": this.table.has_choices,
      "data-hands": this.table.deck?.has_hands,
      "data-tallies": this.table.player_variables > 1,
    };
    return h("main.play", sizing, h("h1", {}, this.title), parts);
  }

  #press(event) {
    const isTaken = event.ctrlKey || event.metaKey || event.altKey || event.repeat;
    const isTyped = event.key.length === 1 && event.target.matches("select"); // to find an entry
    if (isTaken || isTyped || document.querySelector("dialog")) return;
    const key = event.key.toLowerCase();
    if (/^[1-9]$/.test(key)) this.choosing.playNumber(Number(key));
    else if (key === "u") this.client.undo();
    else if (key === "h") this.hint();
    else if (key === "r" && this.client.mayAct && this.state.awaiting === "roll") {
      this.client.roll();
      this.choosing.showButtons();
    } else if (key === "tab") this.choosing.showButtons();
    else if (key === "escape") this.choosing.goBack();
  }
}
