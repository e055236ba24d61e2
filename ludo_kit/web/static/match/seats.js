// Who sits in each seat: a person with a name, a bot, or nobody.

import { badge, fill, h } from "../dom.js";
import { botLabel, HUMAN, isLumi, LUMI, NAME_LENGTH } from "../names.js";
import { listed, spoken } from "../words.js";

const HARD = "lumi:hard";
const OFF = "";

export class Seats {
  #rows = h("div.seats");
  /** Says why Start is disabled, so it stands beside that. */
  advice = h("p.advice", { "aria-live": "polite" });
  #offered;

  /** A seating is `{who, names}`: pairs of a player and who sits there, and names by player. */
  constructor(setup, seating, onchange) {
    Object.assign(this, { onchange, who: new Map(seating.who), names: { ...seating.names } });
    this.element = h("section", {}, h("h3", {}, "Players"), this.#rows);
    this.offer(setup);
  }

  /** A switch can change which bots there are, who are partners, and how many may play. */
  offer({ players, bots, range }) {
    const offered = JSON.stringify([players, bots, range]);
    if (offered === this.#offered) return;
    this.#offered = offered;
    Object.assign(this, { players, range });
    const options = [
      [HUMAN, "Human"],
      ...bots.map((bot) => [bot, bot === LUMI ? "Lumi, normal" : botLabel(bot)]),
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

  /** A name stays with its seat while a bot has it, but is not sent. */
  get namesOfPeople() {
    const names = Object.entries(this.names);
    return Object.fromEntries(names.filter(([player]) => this.taken[player] === HUMAN));
  }

  get areEnough() {
    const count = Object.keys(this.taken).length;
    return this.range[0] <= count && count <= this.range[1];
  }

  get seating() {
    return { who: Object.entries(this.taken), names: { ...this.names } };
  }

  /** Gives the seats of Lumi's other levels to the hard one, which plays by what it has learned. */
  seatHardLumi() {
    for (const select of this.#rows.querySelectorAll("select")) {
      if (!isLumi(select.value)) continue;
      select.value = HARD;
      select.dispatchEvent(new Event("change"));
    }
  }

  #row(player, options) {
    const colour = spoken(player.name);
    const select = h(
      "select",
      { "aria-label": `${colour} seat` },
      options.map(([value, label]) => h("option", { value }, label)),
    );
    const who = this.who.get(player.name) ?? OFF;
    select.value = options.some(([value]) => value === who) ? who : LUMI;
    const name = this.#nameField(player);
    const title = h("strong", {}, colour);
    const seat = () => {
      this.who.set(player.name, select.value);
      name.hidden = select.value !== HUMAN;
      title.hidden = !name.hidden;
    };
    seat();
    select.addEventListener("change", () => {
      seat();
      this.#advise();
      this.onchange();
    });
    const partners =
      player.partners.length > 0 && h("small", {}, `with ${listed(player.partners)}`);
    return h("div.seat", {}, badge(player), h("span", {}, title, name, partners), select);
  }

  #nameField(player) {
    const oninput = ({ target }) => {
      this.names[player.name] = target.value;
      this.onchange();
    };
    const label = `${spoken(player.name)}'s name`;
    return h("input", {
      type: "text",
      value: this.names[player.name],
      placeholder: label,
      "aria-label": label,
      maxlength: NAME_LENGTH,
      autocomplete: "off",
      autocapitalize: "words",
      oninput,
    });
  }

  #advise() {
    const allowed = [...new Set(this.range)].join(" to ");
    fill(this.advice, !this.areEnough && `This game is for ${allowed} players.`);
  }
}
