// A game's exchange with the server: what is sent, when bots act, and what follows a failure.

import { getWithin, post, RequestError } from "../api.js";
import { reporting } from "../notices.js";
import { Party } from "../party/party.js";
import { recall } from "../storage.js";
import { capital } from "../words.js";
import { ChangeListener } from "./change_listener.js";
import { pace, ROLL_OFF_MS, wait } from "./motion.js";
import { Toolbar } from "./toolbar.js";

const SILENT = 0;
const STALE = 409;
const BUSY = 429;
const ANSWER_SECONDS = 20;
const THINKING_SECONDS = 60;
const BOT_CARD_MS = 900;

export class GameClient {
  isBusy = false; // an action of this device's is on its way, or any is being acted out
  #isClosed = false;
  #isBehind = false; // the server may have a later state
  #isAsking = false; // that state is being fetched
  #skipsAhead = false; // to the present, as after a sleep, without acting out what was missed
  #isAwaitingBot = false;
  #isStalled = false; // a bot has failed, and waits to be resumed
  #wantsPause = null; // until the server's state says the same
  #wantsUndo = false;
  #followedUp = null; // the state for which a bot or a forced move has been set going
  #arrivedAt = performance.now(); // when the latest action had been acted out

  /** `screen` has `beside`, `lock`, `actOut`, `show`, `note`, `hint` and `showRanking`. */
  constructor(table, screen) {
    this.table = table;
    this.state = table.state;
    this.screen = screen;
    this.party = new Party(this, screen);
    this.listener = new ChangeListener(table.id, (hasJustBegun) => {
      this.#skipsAhead ||= hasJustBegun;
      this.refresh();
    });
    this.toolbar = new Toolbar(table, {
      undo: () => this.undo(),
      hint: () => screen.hint(),
      togglePause: reporting(() => this.#pause(!this.isPaused)),
      redraw: () => this.isBusy || this.#show(),
      showPlayers: () => this.party.showPlayers(),
    });
  }

  /** Whether this device may act for the player whose turn it is. */
  get mayAct() {
    return this.state.mine.includes(this.state.turn) && !this.state.in_lobby;
  }

  get isPaused() {
    return this.#isStalled || (this.#wantsPause ?? this.state.paused);
  }

  start() {
    this.#show(0);
    this.listener.wake();
    this.#followUp(this.state.actions ? 600 : ROLL_OFF_MS);
  }

  close() {
    this.#isClosed = true;
    this.listener.close();
  }

  /** Makes up for a stream that is not live, and goes on once the server is back. */
  async poll() {
    this.listener.maintain();
    this.party.poll();
    if (this.#isBehind || !this.listener.isLive) await this.#catchUp();
  }

  /** What goes wrong here is met again, and told, at the next poll. */
  refresh() {
    return this.#catchUp().catch((error) => error instanceof RequestError || reportError(error));
  }

  /** Asks for a change that is no roll or move. It is shown as soon as any walk has ended. */
  async send(route, body) {
    await post(this.#path(route), body, ANSWER_SECONDS);
    this.#skipsAhead = true;
    this.refresh();
  }

  roll() {
    return this.#act("roll");
  }

  play(move) {
    const which = "sum" in move ? { sum: move.sum } : { move: move.index };
    return this.#act("move", { card: move.after_card, ...which });
  }

  /** An undo that is asked for during a walk or a bot's play waits for it. */
  undo() {
    if (!this.state.can_undo) return;
    this.#wantsUndo = true;
    this.#goOn();
  }

  /**
   * The suggested `move` and the `reason` for it, or null if the game has moved on.
   * For a card there may be its `next` move too. `card` is the number of one that is picked.
   */
  async hint(card) {
    const { version, moves } = this.state;
    if (!this.#canHint) return null;
    const asked = post(this.#path("hint"), { version, card }, THINKING_SECONDS);
    this.toolbar.hint.setAttribute("aria-busy", "true");
    const hint = await asked.finally(() => this.toolbar.hint.removeAttribute("aria-busy"));
    if (this.isBusy || version !== this.state.version) return null;
    const move = moves[hint.move];
    return { move, next: move.next?.moves[hint.next], reason: hint.reason };
  }

  async rematch() {
    document.querySelector("dialog")?.close();
    const { id } = await post(this.#path("rematch"));
    location.hash = `#/game/${id}`;
  }

  get #canHint() {
    return !this.isBusy && this.mayAct && this.state.moves.length > 0;
  }

  get #isBotsTurn() {
    return Object.hasOwn(this.state.bots, this.state.turn);
  }

  #path(...route) {
    return ["games", this.table.id, ...route];
  }

  #show(ms) {
    this.screen.show(ms);
    this.party.show();
    this.#showTools();
  }

  #showTools() {
    const { state, isPaused } = this;
    const mayPause = state.is_host || this.#isStalled;
    this.toolbar.show(state, { canHint: this.#canHint, isPaused, mayPause });
  }

  async #act(action, details = {}) {
    if (this.isBusy || this.#isClosed) return;
    const body = { version: this.state.version, ...details };
    this.#lock();
    try {
      await this.#arrive(await post(this.#path(action), body, ANSWER_SECONDS));
    } catch (error) {
      this.isBusy = false;
      if (this.#isClosed) return;
      this.#show();
      this.#wantsUndo ||= action === "undo" && error.status === STALE;
      this.#recover(error);
    }
    this.#goOn();
  }

  /** Fetches the next state. Taps are still taken meanwhile, since there is often none. */
  async #catchUp() {
    this.#isBehind = true;
    if (this.isBusy || this.#isAsking || this.#isClosed) return;
    const known = this.state;
    const { state, more } = await this.#ask(this.#skipsAhead ? "all" : known.edition);
    if (this.isBusy || this.state !== known) this.#isBehind = true;
    else if (state && state.edition !== known.edition) {
      this.#isBehind ||= more > 0;
      // Another person has played, so an undo would take back what was not meant.
      if (state.version !== known.version && !this.#isBotsTurn) this.#wantsUndo = false;
      await this.#arrive(state);
    }
    this.#goOn();
  }

  /** The server answers an edition that it does not know with the present state. */
  async #ask(edition) {
    this.#isBehind = false;
    this.#isAsking = true;
    try {
      const news = await getWithin(ANSWER_SECONDS, ...this.#path("after", edition));
      this.#skipsAhead = false;
      return news;
    } catch (error) {
      this.#isBehind = this.#skipsAhead = true;
      this.#wantsUndo = this.#isStalled = false;
      throw error;
    } finally {
      this.#isAsking = false;
    }
  }

  #lock() {
    this.isBusy = true;
    this.screen.lock();
    this.#showTools();
  }

  async #arrive(next) {
    const before = this.state;
    if (next.version !== before.version && !this.#isClosed) {
      this.#lock();
      this.#isStalled = false;
      await this.#hideThinkingTime(next);
      await this.screen.actOut(next).catch(reportError);
      this.#arrivedAt = performance.now();
    }
    this.isBusy = false;
    if (this.#isClosed) return;
    this.state = next;
    if (next.paused === this.#wantsPause) this.#wantsPause = null;
    this.#show();
    if (next.turn) document.querySelector("dialog.ranking")?.close();
    else if (before.turn && !this.#wantsUndo) this.screen.showRanking();
    this.party.tellChanges(before);
  }

  /** The banner tells of a silent server, and goes when it is back. */
  #recover(failure) {
    if (!(failure instanceof RequestError)) return reportError(failure);
    if ([SILENT, STALE].includes(failure.status)) {
      this.#isBehind = true;
      return;
    }
    this.screen.note(`${capital(failure.message)}. ${this.state.prompts.not_played}`);
  }

  /** Does whatever is due next. It is called again after each thing that it waits for. */
  #goOn() {
    if (this.isBusy || this.#isAsking || this.#isClosed) return;
    if (this.#isBehind) this.refresh();
    else if (!this.#wantsUndo) this.#followUp();
    else if (!this.#isAwaitingBot) {
      this.#wantsUndo = false;
      if (this.state.can_undo) this.#act("undo");
    }
  }

  /** Lets a bot act, or plays a forced move. An undo has no `previous`, and is not played again. */
  async #followUp(ms = this.state.opening ? ROLL_OFF_MS : this.#isBotsTurn ? 140 : 380) {
    const { state } = this;
    if (this.#followedUp === state) return;
    this.#followedUp = state;
    await wait(ms);
    if (state !== this.state || this.#isClosed) return;
    const isHeldUp = this.isPaused || state.in_lobby || this.#wantsUndo;
    if (isHeldUp || this.isBusy || this.#isAwaitingBot) this.#followedUp = null;
    else if (this.#isBotsTurn) this.#letBotAct();
    else if (this.mayAct && state.previous && state.moves.length === 1 && this.#playsForced) {
      this.play(state.moves[0]);
    }
  }

  /** Never with hands of cards: a move that came at once would tell that it was the only one. */
  get #playsForced() {
    return recall("forced") && !this.table.deck?.has_hands;
  }

  /** With hands, a bot's card always takes as long, since a quick choice would tell of its hand. */
  async #hideThinkingTime(next) {
    const isChoice = next.events[0]?.kind !== "move" && next.previous === this.state.version;
    if (!this.table.deck?.has_hands || !this.#isBotsTurn || !isChoice || !pace()) return;
    await wait((BOT_CARD_MS - (performance.now() - this.#arrivedAt)) / pace());
  }

  /** Every device that is awake does this, and the server plays the action once. */
  async #letBotAct() {
    const { version } = this.state;
    this.#isAwaitingBot = true;
    const failure = await post(this.#path("bot-action"), { version }, THINKING_SECONDS).then(
      () => null,
      (error) => error,
    );
    this.#isAwaitingBot = false;
    this.#followedUp = null;
    this.#isBehind = true;
    if ([SILENT, BUSY].includes(failure?.status)) return; // until the next poll
    if (failure && version === this.state.version) {
      this.#isStalled = true;
      if (!this.isBusy) this.#show();
      this.#recover(failure);
    }
    this.#goOn();
  }

  async #pause(isPaused) {
    this.#isStalled = false;
    this.#wantsPause = this.state.is_host && isPaused !== this.state.paused ? isPaused : null;
    if (this.isBusy) this.#showTools();
    else this.#show();
    try {
      if (this.state.is_host) await this.send("pause", { paused: isPaused });
    } catch (error) {
      this.#wantsPause = null;
      this.#showTools();
      throw error;
    }
    this.#goOn();
  }
}
