// Who sits in each seat: a person, a bot, or nobody.

import { badge, fill, h, listed, spoken } from "../dom.js";

const HUMAN = "human";
const OFF = "";
const BOT_LABELS = { "lumi:easy": "Lumi, easy", lumi: "Lumi", "lumi:hard": "Lumi, hard" };

export const botLabel = (bot) => BOT_LABELS[bot] ?? `${spoken(bot)} bot`;

export class Seats {
  #rows = h("div.seats");
  #advice = h("p.advice", { "aria-live": "polite" });

  /** `last` is a `memory`. It is used only while the ruleset suggests the seating that it did. */
  constructor(setup, last, onchange) {
    this.onchange = onchange;
    this.suggested = setup.seated.join();
    const suggestion = setup.seated.map((player, seat) => [player, seat ? "lumi" : HUMAN]);
    this.who = new Map(last?.suggested === this.suggested ? last.who : suggestion);
    this.element = h("section", {}, h("h3", {}, "Players"), this.#rows, this.#advice);
    this.offer(setup);
  }

  /** A switch can change which bots there are, and how many may play. */
  offer({ players, bots, range }) {
    Object.assign(this, { players, range });
    const options = [
      [HUMAN, "Human"],
      ...bots.map((bot) => [bot, bot === "lumi" ? "Lumi, normal" : botLabel(bot)]),
      [OFF, "Off"],
    ];
    fill(
      this.#rows,
      players.map((player) => this.#row(player, options)),
    );
    this.#advise();
  }

  get taken() {
    const seats = this.players.map(({ name }) => [name, this.who.get(name)]);
    return Object.fromEntries(seats.filter(([, who]) => who));
  }

  get areEnough() {
    const count = Object.keys(this.taken).length;
    return this.range[0] <= count && count <= this.range[1];
  }

  get memory() {
    return { suggested: this.suggested, who: [...this.who] };
  }

  #row(player, options) {
    const select = h(
      "select",
      { "aria-label": `${spoken(player.name)} seat` },
      options.map(([value, label]) => h("option", { value }, label)),
    );
    const who = this.who.get(player.name) ?? OFF;
    select.value = options.some(([value]) => value === who) ? who : HUMAN;
    this.who.set(player.name, select.value);
    select.addEventListener("change", () => {
      this.who.set(player.name, select.value);
      this.#advise();
      this.onchange();
    });
    const partners =
      player.partners.length > 0 && h("small", {}, `with ${listed(player.partners)}`);
    return h("label.seat", {}, badge(player), h("span", {}, spoken(player.name), partners), select);
  }

  #advise() {
    const allowed = [...new Set(this.range)].join(" to ");
    fill(this.#advice, !this.areEnough && `This game is for ${allowed} players.`);
  }
}
