// The custom match: a ruleset, who sits where, and its switches.

import { apiUrl, get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { chosenDraft } from "../editor/drafts.js";
import { icon } from "../icons.js";
import { recall, remember } from "../memory.js";
import { faultText, reporting } from "../notices.js";
import { savedGames } from "./saved.js";
import { Seats } from "./seats.js";
import { Switches } from "./switches.js";

const DRAFT = { id: "", name: "Your draft" };

export class MatchScreen {
  title = "Custom match";
  #form = h("section.setup.card");
  #gallery = h("div.gallery", { role: "radiogroup", "aria-label": "Game" });
  #trouble = h("div.trouble", { role: "alert" });
  #asked = 0;

  constructor({ ofDraft }) {
    this.chosen = ofDraft ? DRAFT.id : null;
  }

  async open() {
    await this.servedChanged();
    const latest = this.menu.games.find((game) => !game.over);
    const resume = latest && h("a.button", { href: `#/game/${latest.id}` }, "Continue");
    const head = h("div.heading", {}, h("h1", {}, this.title), resume);
    const games = h("section.games", {}, head, this.#gallery);
    this.element = h("main.match", {}, games, this.#form, savedGames(this.menu.games));
  }

  async servedChanged() {
    this.menu = await get("menu");
    const { served, rulesets } = this.menu;
    const cards = this.chosen === DRAFT.id ? [DRAFT, ...rulesets] : rulesets;
    if (!cards.some((card) => card.id === this.chosen)) this.chosen = served.id;
    fill(
      this.#gallery,
      cards.map((card) => this.#card(card)),
    );
    await this.#choose(this.chosen);
  }

  #card({ id, name, players }) {
    const { served } = this.menu;
    const isFile = served.is_file && id === served.id;
    const src = players ? `${apiUrl("rulesets", id, "picture")}?${served.edition}` : "logo.svg";
    const onchange = reporting(() => this.#choose(id));
    return h(
      "label.game-card",
      {},
      h("input.unseen", { type: "radio", name: "game", checked: id === this.chosen, onchange }),
      h("img", { src, alt: "" }),
      h("strong", {}, name),
      h("small", {}, isFile ? id : players ? playerRange(players) : "From the editor"),
    );
  }

  get #source() {
    if (this.chosen !== DRAFT.id) return { ruleset: this.chosen };
    return { draft: chosenDraft(location.hash.split("/")[2])?.text ?? "" };
  }

  async #choose(id) {
    this.chosen = id;
    const asked = ++this.#asked;
    const setup = await post(["setup"], this.#source);
    if (asked !== this.#asked) return;
    this.#showFaults(setup.faults);
    if (setup.faults.length) return void fill(this.#form, this.#trouble);

    const last = recall(`match.${id}`, {});
    this.seats = new Seats(setup, last.seats, () => (start.disabled = !this.seats.areEnough));
    this.switches = new Switches(
      setup,
      last.switches,
      reporting(() => this.#trySwitches()),
    );
    const onclick = reporting(() => this.#start(start));
    const start = h("button.primary.big", { onclick }, icon("play"), "Start game");
    fill(
      this.#form,
      h("header", {}, h("h2", {}, setup.name), h("p", {}, setup.description)),
      this.seats.element,
      this.switches.element,
      h("footer", {}, this.#trouble, start),
    );
    if (this.switches.areChanged) await this.#trySwitches();
  }

  /** The server says what is wrong with them, and which rules they leave without effect. */
  async #trySwitches() {
    const asked = ++this.#asked;
    const setup = await post(["setup"], { ...this.#source, ...this.switches.changes });
    if (asked !== this.#asked) return;
    this.#showFaults(setup.faults);
    if (setup.faults.length) return;
    this.switches.markIdle(setup.rules);
    this.seats.offer(setup);
  }

  #showFaults(faults) {
    const { served } = this.menu;
    const ofFile = this.chosen === served.id ? served.faults : [];
    fill(
      this.#trouble,
      ofFile.length > 0 && h("p", {}, "The file has errors, so its last sound version is offered."),
      ofFile.map((fault) => h("pre", {}, faultText(fault))),
      faults.map((fault) => h("pre", {}, fault.line ? faultText(fault) : fault.message)),
    );
  }

  async #start(button) {
    const seats = this.seats.taken;
    const switches = this.switches.changes;
    button.disabled = true;
    try {
      const { id } = await post(["start"], { ...this.#source, ...switches, seats });
      const memory = { seats: this.seats.memory, switches: this.switches.memory };
      remember(`match.${this.chosen}`, memory);
      location.hash = `#/game/${id}`;
    } catch (error) {
      button.disabled = false;
      throw error;
    }
  }
}

function playerRange([fewest, most]) {
  if (most === 1) return "1 player";
  return fewest === most ? `${most} players` : `${fewest} to ${most} players`;
}
