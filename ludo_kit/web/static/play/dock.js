// Where the player acts: whose turn it is, the dice, and a button for each legal move.

import { badge, capital, colours, fill, h, spoken } from "../dom.js";
import { botLabel } from "../match/seats.js";
import { dieFace } from "./dice.js";
import { animate, isCalm, wait } from "./motion.js";
import { YARD } from "./token.js";

/** One button takes the place of another, so the second tap of a double tap must not count. */
const once = (action) => (event) => event.detail !== 2 && action();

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

  /** `moves` are those of the picked `count`. */
  show(state, moves, count) {
    this.element.dataset.awaiting = state.awaiting ?? "nothing";
    if (!state.turn) return this.#showEnd(state);
    const player = this.#player(state.turn);
    const cue = state.log.findLast((event) => ["roll_again", "turn"].includes(event.kind));
    const toRoll = cue?.kind === "roll_again" ? "Roll again" : "Roll";
    const toMove = new Set(state.counts).size > 1 ? "Pick a die, then a piece" : "Pick a piece";
    const prompt = state.awaiting === "roll" ? "Ready to roll" : toMove;
    this.#showWho(
      player,
      `${spoken(player.name)}’s turn`,
      player.bot ? botLabel(player.bot) : prompt,
    );
    this.#showDice(state, player.bot ? null : count);
    if (player.bot) fill(this.#choices, h("p.waiting", {}, `${botLabel(player.bot)} is playing`));
    else if (state.awaiting === "move")
      fill(
        this.#choices,
        moves.map((m, n) => this.#move(m, n)),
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

  #showEnd({ ranking }) {
    const winner = ranking.length ? this.#player(ranking[0][0]) : this.table.players[0];
    this.#showWho(winner, "Game over", verdict(ranking));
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

  #move(move, n) {
    const { hands, table } = this;
    const name = (step) => (step === YARD ? "Yard" : step === table.home ? "Home" : String(step));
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
      h(
        "span",
        {},
        h("strong", {}, `${name(move.origin)} → ${name(move.target)}`),
        h("small", {}, move.does),
      ),
    );
  }
}

export function verdict([winners]) {
  if (!winners) return "Nobody won";
  return `${winners.map(spoken).join(" and ")} ${winners.length > 1 ? "win" : "wins"}!`;
}
