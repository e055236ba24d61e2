// A game's exchange with the server: what is sent, when bots act, and what follows a failure.

import { get, post, Refusal } from "../api.js";
import { recall } from "../memory.js";
import { wait } from "./motion.js";
import { Toolbar } from "./toolbar.js";

const STALE = 409;

export class Flow {
  isBusy = false; // an action is on its way, or being acted out
  isPaused = false;
  #isClosed = false;
  #wantsUndo = false;
  #wasCutOff = false;

  /** `screen` has `lock`, `actOut`, `show`, `note`, `hint` and `showRanking`. */
  constructor(table, screen) {
    this.table = table;
    this.state = table.state;
    this.screen = screen;
    this.toolbar = new Toolbar(table, {
      undo: () => this.undo(),
      hint: () => screen.hint(),
      togglePause: () => this.#pause(!this.isPaused),
    });
  }

  /** Whether this device may act for the player whose turn it is. */
  get mayAct() {
    return this.table.players.some(({ name, bot }) => name === this.state.turn && !bot);
  }

  start() {
    this.#show(0);
    this.#goOn(this.state.actions ? 600 : 2800);
  }

  close() {
    this.#isClosed = true;
  }

  /** Catches up with another tab, or with a server that has come back. */
  async pulse() {
    if (this.isBusy) return;
    const known = this.state;
    const { version } = await get("games", this.table.id, "version");
    if (this.isBusy || this.state !== known) return;
    if (version !== known.version) await this.#exchange(() => this.#fetchState());
    else if (this.#wasCutOff) this.#goOn();
  }

  roll() {
    return this.#act("roll");
  }

  play(move) {
    return this.#act("move", { move: move.index });
  }

  /** Bots leave hardly a gap, so an undo that is asked for during their play waits for it. */
  undo() {
    if (!this.state.can_undo) return;
    this.#wantsUndo = this.isBusy && !this.mayAct;
    if (!this.isBusy) this.isPaused = !this.toolbar.hasPeople;
    this.#act("undo");
  }

  /** The suggested `move` and the `reason` for it, or null if the game has moved on. */
  async hint() {
    const { state } = this;
    if (!this.#canHint) return null;
    const hint = await post(["games", this.table.id, "hint"], { version: state.version });
    if (this.isBusy || state !== this.state) return null;
    return { move: state.moves[hint.move], reason: hint.reason };
  }

  async rematch() {
    document.querySelector("dialog")?.close();
    const { id } = await post(["games", this.table.id, "rematch"]);
    location.hash = `#/game/${id}`;
  }

  get #canHint() {
    return !this.isBusy && this.mayAct && this.state.moves.length > 0;
  }

  #show(ms) {
    const { isPaused, state } = this;
    this.screen.show(ms);
    this.toolbar.show({ canUndo: state.can_undo, canHint: this.#canHint, isPaused });
  }

  #act(action, details = {}) {
    const body = { version: this.state.version, ...details };
    return this.#exchange(() => post(["games", this.table.id, action], body), action);
  }

  #fetchState() {
    return get("games", this.table.id, "state");
  }

  /** Asks for the next state and acts it out. Only one of these runs at a time. */
  async #exchange(ask, action) {
    if (this.isBusy || this.#isClosed) return;
    this.isBusy = true;
    this.screen.lock();
    let state = this.state;
    let failure;
    try {
      state = await ask().catch((e) =>
        e.status === STALE ? this.#fetchState() : Promise.reject(e),
      );
      if (!this.#isClosed) await this.screen.actOut(state);
    } catch (error) {
      failure = error;
    }
    this.isBusy = false;
    if (this.#isClosed) return;
    this.state = state;
    this.#show();
    if (failure) return this.#recover(failure);
    if (!state.turn) this.screen.showRanking();
    if (this.#wantsUndo) this.undo();
    else if (action !== "undo" || !this.mayAct) this.#goOn();
  }

  /** A bot that was refused waits to be resumed; one that was cut off waits for the next pulse. */
  #recover(failure) {
    const wantedUndo = this.#wantsUndo;
    this.#wantsUndo = false;
    if (!(failure instanceof Refusal)) {
      reportError(failure);
      return this.#goOn();
    }
    this.#wasCutOff = failure.status === 0;
    if (this.#wasCutOff) return this.screen.note(failure.message);
    if (!this.mayAct) this.#pause(true);
    const ways = this.state.can_undo ? "try again, undo or save" : "try again or save";
    this.screen.note(`Nothing was played: ${failure.message}. You can ${ways}.`);
    if (wantedUndo) this.undo();
  }

  /** Lets a bot act, or plays a forced move, unless something else happens first. */
  async #goOn(ms = 380) {
    const { state } = this;
    this.#wasCutOff = false;
    await wait(ms);
    if (state !== this.state || !state.turn || this.isPaused) return;
    if (!this.mayAct) this.#act("bot");
    else if (state.moves.length === 1 && recall("forced")) this.play(state.moves[0]);
  }

  #pause(isPaused) {
    this.isPaused = isPaused;
    if (this.isBusy) this.toolbar.show({ canUndo: this.state.can_undo, canHint: false, isPaused });
    else this.#show();
    if (!isPaused) this.#goOn(0);
  }
}
