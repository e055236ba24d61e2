// The games that the table keeps, and loading one from a file.

import { get, post, RequestError, request } from "../api.js";
import { badge, colours, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { askFirst, reporting } from "../notices.js";
import { capital, dated, listed, spoken } from "../words.js";
import { botLabel } from "./seats.js";

const MOST_MEGABYTES = 2; // the server's limit on a request
const PULSES_APART = 3; // between two looks for what other tabs have played or deleted

export class SavedGames {
  /** A link to the latest game that is not over. */
  resume = h("a.button", {}, "Continue");
  #list = h("ul");
  #refusal = h("p.advice", { role: "alert" });
  #picker = h("input", { type: "file", accept: ".json", hidden: true });
  #button = h("button", { onclick: () => this.#picker.click() }, icon("upload"), "Load a save");
  #games = [];
  #pulses = 0;

  constructor() {
    this.#picker.addEventListener("change", () => this.#load());
    this.element = h(
      "section.saved",
      {},
      h("div.heading", {}, h("h2", {}, "Your games"), this.#button, this.#picker),
      this.#refusal,
      this.#list,
      h("p.none", {}, "Every game that you start is kept here."),
    );
  }

  show(games) {
    const controls = () => [...this.#list.querySelectorAll("a, button")];
    const focused = controls().indexOf(document.activeElement);
    this.#games = games;
    fill(
      this.#list,
      games.map((game) => this.#row(game)),
    );
    if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? this.#button).focus();
    const latest = games.find((game) => !game.over && game.players.length);
    this.resume.hidden = !latest;
    if (latest) Object.assign(this.resume, { href: `#/game/${latest.id}`, title: latest.name });
  }

  async pulse() {
    if (++this.#pulses % PULSES_APART || document.querySelector("dialog")) return;
    const shown = this.#games;
    const { games } = await get("games");
    if (shown === this.#games && JSON.stringify(games) !== JSON.stringify(shown)) this.show(games);
  }

  async #load() {
    const [file] = this.#picker.files;
    if (!file) return;
    fill(this.#refusal);
    try {
      const { id } = await post(["load"], { name: file.name, text: await textOf(file) });
      location.hash = `#/game/${id}`;
    } catch (error) {
      const tooLarge = `“${file.name}” is not a saved game, or is one of over ${MOST_MEGABYTES} MB.`;
      fill(this.#refusal, error.status === 413 ? tooLarge : capital(error.message));
    }
    this.#picker.value = "";
  }

  #row(game) {
    const when = `${dated(game.played)}${game.is_open ? " · own phones" : ""}`;
    const link = h(
      "a",
      { href: `#/game/${game.id}` },
      h("strong", {}, game.name),
      h("small", {}, when),
      h("span.standing", {}, standing(game)),
      h(
        "span.racers",
        {},
        game.players.map((player) => racer(game, player)),
      ),
      game.changes?.length > 0 && h("small.changes", {}, game.changes.join(" · ")),
    );
    const onclick = () => this.#askToDelete(game);
    const bin = h("button.bare", { onclick, "aria-label": `Delete ${game.name}` }, icon("bin"));
    return h("li.card", {}, link, bin);
  }

  #askToDelete(game) {
    const remove = reporting(async () => {
      await request(["games", game.id], { method: "DELETE" });
      const index = this.#games.findIndex(({ id }) => id === game.id);
      this.show(this.#games.filter(({ id }) => id !== game.id));
      const links = [...this.#list.querySelectorAll("a")];
      (links[index] ?? links.at(-1) ?? this.#button).focus();
    });
    const players = listed(game.players.map(({ name }) => sitterOf(game, name)));
    const which = `${game.name}${players && ` with ${players}`}`;
    const warning = `${which}, last played ${dated(game.played)}, cannot be brought back.`;
    askFirst("Delete this game?", warning, "Delete", remove);
  }
}

async function textOf(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new RequestError(413, "");
  return file.text();
}

// A game that release 1.0 stored has no bots, turn or progress until it is played again.

function sitterOf({ names, bots }, player) {
  return bots?.[player] ? botLabel(bots[player]) : (names[player] ?? spoken(player));
}

function standing(game) {
  const name = (player) => game.names[player] ?? spoken(player);
  if (game.over) return game.winners?.length ? `${listed(game.winners.map(name))} won` : "Finished";
  return game.turn ? `Turn ${game.turns}, ${name(game.turn)} to play` : "In play";
}

function racer(game, player) {
  const percent = game.progress?.[player.name];
  const about = { max: 100, value: percent, "aria-label": `${percent}% of the way` };
  const bar = percent !== undefined && h("progress", { ...about, ...colours(player) });
  return h(
    "span",
    {},
    badge(player),
    h("span", {}, h("span", {}, sitterOf(game, player.name)), bar),
  );
}
