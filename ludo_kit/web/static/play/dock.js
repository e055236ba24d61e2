// Where the player acts: whose turn it is, the dice, and a button for each legal move.

import { badge, capital, colours, fill, h, listed, spoken } from "../dom.js";
import { botLabel } from "../match/seats.js";
import { dieFace } from "./dice.js";
import { animate, isCalm, wait } from "./motion.js";
import { hasPiece, isChoice } from "./moves.js";
import { captionOf, ofPiece } from "./shown.js";
import { YARD } from "./token.js";

/** One button takes the place of another, so the second tap of a double tap must not count. */
const once = (action) => (event) => event.detail !== 2 && action();

const NOBODY = { colour: "#6b7280", ink: "#ffffff", letter: "=" };

export class Dock {
  #who = h("div.who");
  #dice = h("div.dice");
  #note = h("p.note", { "aria-live": "polite" });
  #choices = h("div.choices");

  /** `hands` has `roll`, `play`, `pickCount`, `highlight` and `showRanking`. */
  constructor(table, hands) {
    Object.assign(this, { table, hands });
    const top = h("div.dock-top", {}, this.#who, this.#dice);
    this.element = h("section.dock.card", { "aria-label": "Turn" }, top, this.#choices, this.#note);
  }

  /** `moves` are those of the picked `count`, and the choices. */
  show({ state, mayAct, isPaused }, moves, count) {
    this.element.dataset.awaiting = state.awaiting ?? "nothing";
    if (!state.turn) return this.#showEnd(state);
    const player = this.#player(state.turn);
    const cue = state.log.findLast((event) => ["roll_again", "turn"].includes(event.kind));
    const toRoll = cue?.kind === "roll_again" ? "Roll again" : "Roll";
    this.#showWho(
      player,
      `${spoken(player.name)}’s turn`,
      player.bot ? botLabel(player.bot) : promptFor(state),
    );
    this.#showDice(state, mayAct ? count : null);
    const who = player.bot ? botLabel(player.bot) : spoken(player.name);
    if (!mayAct) fill(this.#choices, h("p.waiting", {}, isPaused ? "Paused" : `${who} is playing`));
    else if (state.awaiting === "move")
      fill(
        this.#choices,
        moves.map((m, n) => this.#move(m, n, state)),
      );
    else fill(this.#choices, h("button.roll.big", { onclick: once(this.hands.roll) }, toRoll));
  }

  /** Nothing can be chosen while an action is on its way or being acted out. */
  lock() {
    this.element.dataset.awaiting = "table";
    for (const button of this.element.querySelectorAll("button")) button.ariaDisabled = "true";
  }

  note(text) {
    fill(this.#note, text);
  }

  tell(event) {
    fill(this.#who.querySelector("small"), capital(event.says));
  }

  /** Marks one move's button, as a hint does. */
  recommend(move) {
    const button = this.#choices.querySelector(`[data-move="${move.index}"]`);
    button.classList.add("recommended");
    button.focus({ preventScroll: true });
  }

  focus() {
    this.#choices.querySelector("button")?.focus({ preventScroll: true });
  }

  async tumble({ player, dice }) {
    const { faces } = this.table.dice;
    const holders = dice.map(() => h("span.die", colours(this.#player(player))));
    const land = (values) => holders.forEach((die, n) => fill(die, dieFace(values[n], faces)));
    fill(this.#dice, holders);
    const turns = ["rotate(-300deg) scale(.6)", "rotate(-90deg) scale(1.2)", "rotate(0) scale(1)"];
    for (const die of holders)
      animate(
        die,
        turns.map((transform) => ({ transform })),
        420,
      );
    for (let frame = 0; frame < 4 && !isCalm(); frame++) {
      land(dice.map(() => faces[Math.floor(Math.random() * faces.length)]));
      await wait(80);
    }
    land(dice);
    await wait(isCalm() ? 500 : 220);
  }

  #player(name) {
    return this.table.players.find((player) => player.name === name);
  }

  #showWho(player, title, subtitle) {
    for (const variable of Object.entries(colours(player)))
      this.element.style.setProperty(...variable);
    fill(this.#who, badge(player), h("div", {}, h("h2", {}, title), h("small", {}, subtitle)));
  }

  #showEnd(state) {
    this.#showWho(this.#player(state.winner) ?? NOBODY, "Game over", verdict(state));
    fill(this.#dice);
    fill(this.#choices, h("button.roll.big", { onclick: this.hands.showRanking }, "Final ranking"));
  }

  /** The dice as they fell, then any count that is no die: their total, or a bonus. */
  #showDice({ roll, counts, moves }, picked) {
    if (!roll) return void fill(this.#dice);
    const waiting = [...counts];
    const take = (value) => waiting.includes(value) && waiting.splice(waiting.indexOf(value), 1);
    const canPick = picked !== null && new Set(counts).size > 1;
    const holder = (value, isWaiting, face) => {
      const look = { ...colours(this.#player(roll.player)), "data-spent": !isWaiting };
      if (!canPick || !isWaiting) return h("span.die", look, face);
      const button = {
        "aria-label": `Use the ${value}`,
        "aria-pressed": String(value === picked),
        "data-spent": !moves.some((move) => move.count === value),
        onclick: () => this.hands.pickCount(value),
      };
      return h("button.die", { ...look, ...button }, face);
    };
    const { faces } = this.table.dice;
    const dice = roll.dice.map((value) => holder(value, take(value), dieFace(value, faces)));
    fill(
      this.#dice,
      dice,
      waiting.map((value) => holder(value, true, h("span.count", {}, value))),
    );
  }

  #move(move, n, state) {
    const { hands, table } = this;
    const light = () => hands.highlight(move);
    const dim = () => hands.highlight(null);
    return h(
      "button.move",
      {
        "data-move": move.index,
        onclick: once(() => hands.play(move)),
        onpointerenter: light,
        onfocus: ({ target }) => target.matches(":focus-visible") && light(),
        onpointerleave: dim,
        onblur: dim,
      },
      h("span.badge", {}, n + 1),
      h("span", {}, h("strong", {}, titleOf(move, table, state)), h("small", {}, deedOf(move))),
    );
  }
}

function promptFor({ awaiting, counts, moves }) {
  if (awaiting === "roll") return counts.length ? `${listed(counts)} banked` : "Ready to roll";
  if (moves.every(isChoice)) return "Make a choice";
  if (new Set(counts).size > 1) return "Pick a die, then a piece";
  return moves.some(isChoice) ? "Pick a piece or a choice" : "Pick a piece";
}

/** Two pieces on one step can differ in what they carry, so that is named too. */
function titleOf(move, table, state) {
  if (!hasPiece(move)) return move.label;
  const name = (step) => (step === YARD ? "Yard" : step === table.home ? "Home" : String(step));
  const owner = move.player === state.turn ? "" : `${spoken(move.player)} `;
  const carried = ofPiece(state.shown, move.player, move.piece).map(captionOf);
  const piece = `${owner}${name(move.origin)}${carried.length ? ` (${carried.join(", ")})` : ""}`;
  return isChoice(move) ? `${move.label}: ${piece}` : `${piece} → ${name(move.target)}`;
}

/** A choice does `Label (deeds)`, and its label is its title already. */
const deedOf = (move) => (isChoice(move) ? move.does.slice(move.label.length + 2, -1) : move.does);

export function verdict({ winner, winners }) {
  if (!winners.length) return "It is a draw";
  const names = listed(winners.map(spoken));
  if (!winner) return `${names} share first place`;
  return `${names} ${winners.length > 1 ? "win" : "wins"}!`;
}
