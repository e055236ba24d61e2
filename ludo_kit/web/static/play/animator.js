// Acts out the events of one roll or move. Afterwards the server's position is shown regardless.

import { svg } from "../dom.js";
import { distance } from "./board/geometry.js";
import { YARD } from "./board/token.js";
import { actionsOf, isKind, kindOf } from "./events.js";
import { animate, isMotionReduced, wait } from "./motion.js";
import { sounds } from "./sound.js";

const BOT_PACE = 0.5; // so that a bot's plain turn takes about a second
const UNEVENTFUL = ["move", "turn", "roll_again", "home"];
const TOLD = ["pass", "end_turn", "choice", "lose", "fold", "shuffle"];
const HOP_MS = 170;
const LONGEST_WALK_MS = 2400;
const JUMP_PAUSE_MS = 450; // to see what the walk has ended on

/** The pieces that a rule sends just where the mover goes, which are shown walking with it. */
const companionsOf = (move, events) =>
  events.filter(
    (it) =>
      isKind(it, "send") &&
      it.piece !== move.piece &&
      ["player", "origin", "target"].every((key) => it[key] === move[key]),
  );

const isJump = (note) => note.kind === "jump";

const isSwapped = ({ player, piece }, events) =>
  events.some((it) => isKind(it, "swap") && it.victim === player && it.victim_piece === piece);

export class Animator {
  #pace = 1;
  #dropped = null; // a piece that stands where it is going already

  /** The `screen` has a `board`, a `turnBox`, `panels` and `banners`. */
  constructor({ board, turnBox, panels, banners }, effects) {
    Object.assign(this, { board, turnBox, panels, banners, effects });
  }

  /** A sum of counts is several moves, and a script is given the events of each alone. */
  async perform(all, isBot) {
    const { board, effects } = this;
    const isPlain = all.every((it) => isKind(it, ...UNEVENTFUL) && !it.notes?.some(isJump));
    this.#pace = isBot ? BOT_PACE : 1;
    this.#dropped = isPlain && board.tokens.find((token) => token.wasDropped);
    for (const events of actionsOf(all)) {
      for (const event of events) {
        await this.#show(event, events);
        await effects.run("onEvent", event, board);
      }
      board.effects.replaceChildren();
      await board.camera.wideShot();
    }
  }

  async #show(event, events) {
    if (!event.table_lines.length) return; // a quiet event is for scripts alone
    const kind = kindOf(event);
    if (kind === "roll") await this.#roll(event);
    else if (kind === "move") await this.#walk(event, events);
    else if (kind === "capture") await this.#capture(event, events);
    else if (kind === "swap" || kind === "spare") this.turnBox.tell(event.table_lines[0]);
    else if (kind === "send") {
      if (!isSwapped(event, events)) this.turnBox.tell(event.table_lines[0]);
      await this.#send(event.player, event.piece, event.target);
    } else if (kind === "home") await this.#celebrate(event);
    else if (kind === "win") this.banners.win(event, this.board.state.mine);
    else if (TOLD.includes(kind)) {
      this.turnBox.tell(event.table_lines[0]);
      await wait(750 * this.#pace);
    }
  }

  async #roll(event) {
    if (!event.card) {
      sounds.dice();
      return this.panels.tumble(event, this.#pace);
    }
    const isOwnPick = event.from_hand && this.board.state.mine.includes(event.player);
    sounds.card();
    this.turnBox.tell(event.table_lines[0]);
    const card = !isOwnPick && this.banners.card(event);
    await this.panels.tumble(event, isOwnPick ? 0 : 1); // a card takes longer to read than a die
    if (card) card.remove();
  }

  async #walk(move, events) {
    const { board } = this;
    const steps = move.table_steps;
    const tokens = [move, ...companionsOf(move, events)].map((it) =>
      board.token(it.player, it.piece),
    );
    const jumps = (move.notes ?? []).filter(isJump);
    const hop = move.leap ? 2 * HOP_MS : Math.min(HOP_MS, LONGEST_WALK_MS / steps.length);
    const ms = hop * this.#pace;
    const land = () => this.effects.run("beforeLanding", events, board);
    this.turnBox.tell(move.table_lines[0]);
    if (tokens[0] === this.#dropped) {
      this.#dropped.step = move.target;
      return land();
    }
    board.lift(...tokens);
    board.settle(HOP_MS, tokens);
    for (const [n, step] of steps.entries()) {
      const isLast = n === steps.length - 1;
      if (isLast && !jumps.length) await land();
      const pause = isMotionReduced() && !isLast ? 0 : ms;
      await Promise.all(tokens.map((token, nth) => this.#hop(token, step, pause, nth)));
      if (pause) sounds.step(n);
    }
    for (const [n, jump] of jumps.entries()) {
      const linesOfNotes = move.table_lines.slice(-move.notes.length);
      this.turnBox.tell(linesOfNotes[move.notes.indexOf(jump)]);
      await wait(JUMP_PAUSE_MS);
      if (n === jumps.length - 1) await land();
      await Promise.all(tokens.map((token) => this.#jump(token, jump)));
    }
  }

  /** Down the snake or up the ladder that is drawn, and otherwise through the air. */
  async #jump(token, { origin, target, rule }) {
    const drawn =
      !rule && this.board.background.jumpBetween(token.spot(origin), token.spot(target));
    if (!drawn) return this.#hop(token, target, 2 * HOP_MS);
    const ms = 600 + 2 * distance(token.place, token.spot(target));
    token.step = target;
    sounds.slide(target > origin, ms);
    drawn.element.classList.add("lit");
    await token.slide(drawn.points, ms);
    drawn.element.classList.remove("lit");
  }

  /** A long way, such as out of the yard, takes longer. The `nth` of a pair walks a little aside. */
  async #hop(token, step, ms, nth = 0) {
    const { x, y } = token.spot(step);
    const to = { x: x + 9 * nth, y: y - 9 * nth };
    const squares = distance(to, token.place) / this.board.unit;
    token.step = step;
    if (squares < 1.8 || !ms) await token.glide(to, ms, 9);
    else await token.glide(to, this.#pace * Math.min(750, 220 + 60 * squares), 22);
  }

  async #capture(event, events) {
    const { victim, victim_piece: piece, step } = event;
    this.banners.show("capture", event);
    const token = this.board.token(victim, piece);
    const isSent = events.some(
      (it) => isKind(it, "send") && it.player === victim && it.piece === piece,
    );
    if (token.step !== step) return; // a script has taken it away already
    sounds.capture();
    this.#sparkle(token);
    if (!isSent) await this.#send(victim, piece, YARD);
  }

  async #send(player, piece, step) {
    const token = this.board.token(player, piece);
    if (token.step === step) return;
    this.board.lift(token);
    await this.#hop(token, step, 2 * HOP_MS);
  }

  async #celebrate(event) {
    const { player, piece } = event;
    this.banners.show("home", event);
    sounds.home();
    await this.#sparkle(this.board.token(player, piece));
  }

  async #sparkle({ place, player }) {
    const rays = Array.from({ length: 10 }, (_, n) => {
      const paint = n % 2 ? player.colour : "#ffd75e";
      return svg`<path d="M0-16V-26" stroke="${paint}" transform="rotate(${n * 36})"/>`;
    });
    const burst = svg`<g stroke-width="4" stroke-linecap="round">${rays}</g>`;
    this.board.effects.append(burst);
    const at = (scale) => `translate(${place.x}px, ${place.y}px) scale(${scale})`;
    const keyframes = [
      { transform: at(0.6), opacity: 1 },
      { transform: at(2), opacity: 0 },
    ];
    await animate(burst, keyframes, 480);
  }
}
