// The games that the table keeps, loading one from a file, and the backup of them all.

import { get, hasServer, post, RequestError, remove } from "../api.js";
import { badge, colours, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { botLabel } from "../names.js";
import { askFirst, ErrorLine, reporting, toast } from "../notices.js";
import { capital, dated, listed, spoken } from "../words.js";
import { downloadBackup, isBackup, restore } from "./backup.js";

const MOST_MEGABYTES = 2; // the server's limit on a request
const POLLS_APART = 3; // between two looks for what other tabs have played or deleted
const MAY_BE_CLEARED = "This browser keeps your games and drafts, but browsers can clear them.";

export class SavedGames {
  /** A link to the latest game that is not over. */
  resume = h("a.button", {}, "Continue");
  #list = h("ul");
  #errors = new ErrorLine();
  #picker = h("input", { type: "file", accept: ".json", hidden: true });
  #button = h("button", { onclick: () => this.#picker.click() }, icon("upload"), "Load a save");
  #pager = h("nav.pager", { "aria-label": "Pages of games" });
  #newer = h("button", { onclick: reporting(() => this.#turnBy(-1)) }, "Newer");
  #older = h("button", { onclick: reporting(() => this.#turnBy(1)) }, "Older");
  #place = h("span", { role: "status" });
  #shown = { games: [], page: 0, pages: 1 };
  #asked = 0;
  #polls = 0;

  /** `onrestore` is called once a backup has brought its games and drafts. */
  constructor(onrestore) {
    this.onrestore = onrestore;
    this.#picker.addEventListener("change", () => this.#load());
    const backup = h(
      "div.backup",
      {},
      h("button", { onclick: reporting(downloadBackup) }, icon("download"), "Back up all"),
      h("button", { onclick: () => this.#picker.click() }, icon("upload"), "Restore"),
      !hasServer && h("small", {}, MAY_BE_CLEARED),
    );
    this.element = h(
      "section.saved",
      {},
      h("div.heading", {}, h("h2", {}, "Your games"), this.#button, this.#picker),
      this.#errors.element,
      this.#list,
      h("p.none", {}, "Every game that you start is kept here."),
      fill(this.#pager, this.#newer, this.#place, this.#older),
      backup,
    );
  }

  /** Shows a page of the list; by default, the same one as it is now. */
  async turnTo(page = this.#shown.page) {
    const asked = ++this.#asked;
    const answer = await get("pages", page);
    const isNew = asked === 1 || JSON.stringify(answer) !== JSON.stringify(this.#shown);
    if (asked === this.#asked && isNew) this.#show(answer);
  }

  async #turnBy(step) {
    this.#polls = 0;
    await this.turnTo(this.#shown.page + step);
    this.#list.querySelector("a")?.focus({ preventScroll: true });
    this.element.scrollIntoView();
  }

  #show(shown) {
    const { games, page, pages } = shown;
    const controls = () => [...this.#list.querySelectorAll("a, button")];
    const focused = controls().indexOf(document.activeElement);
    this.#shown = shown;
    this.#pager.hidden = pages === 1;
    this.#newer.disabled = page === 0;
    this.#older.disabled = page === pages - 1;
    fill(this.#place, `Page ${page + 1} of ${pages}`);
    fill(
      this.#list,
      games.map((game) => this.#row(game)),
    );
    if (focused >= 0) (controls()[focused] ?? controls().at(-1) ?? this.#button).focus();
    if (page > 0) return;
    const latest = games.find((game) => !game.over && game.players.length);
    this.resume.hidden = !latest;
    if (latest) Object.assign(this.resume, { href: `#/game/${latest.id}`, title: latest.name });
  }

  async poll() {
    if (++this.#polls % POLLS_APART || document.querySelector("dialog")) return;
    await this.turnTo();
  }

  async #load() {
    const [file] = this.#picker.files;
    if (!file) return;
    this.#errors.say("");
    try {
      await ((await isBackup(file)) ? this.#restore(file) : openSave(file));
    } catch (error) {
      const tooLarge = `“${file.name}” is not a saved game, or is one of over ${MOST_MEGABYTES} MB.`;
      this.#errors.say(error.status === 413 ? tooLarge : capital(error.message));
      this.#errors.element.scrollIntoView({ block: "nearest" });
    }
    this.#picker.value = "";
  }

  async #restore(file) {
    const outcome = await restore(file);
    await this.onrestore();
    toast(outcome);
  }

  #row(game) {
    const when = `${dated(game.played)}${game.is_open ? " · own phones" : ""}`;
    const link = h(
      "a",
      { href: `#/game/${game.id}` },
      h("strong", {}, game.name),
      h("small", {}, when),
      h("span.standing", {}, game.standing),
      h(
        "span.progress-rows",
        {},
        game.players.map((player) => progressRow(game, player)),
      ),
      game.changes?.length > 0 && h("small.changes", {}, game.changes.join(" · ")),
    );
    const onclick = () => this.#askToDelete(game);
    const bin = h("button.bare", { onclick, "aria-label": `Delete ${game.name}` }, icon("bin"));
    return h("li.card", {}, link, bin);
  }

  #askToDelete(game) {
    const deleteGame = reporting(async () => {
      await remove("games", game.id);
      const index = this.#shown.games.findIndex(({ id }) => id === game.id);
      await this.turnTo();
      const links = [...this.#list.querySelectorAll("a")];
      (links[index] ?? links.at(-1) ?? this.#button).focus();
    });
    const players = listed(game.players.map(({ name }) => occupantOf(game, name)));
    const which = `${game.name}${players && ` with ${players}`}`;
    const warning = `${which}, last played ${dated(game.played)}, cannot be brought back.`;
    askFirst("Delete this game?", warning, "Delete", deleteGame);
  }
}

async function openSave(file) {
  if (file.size > MOST_MEGABYTES * 1e6) throw new RequestError(413, "");
  const { id } = await post(["load"], { name: file.name, text: await file.text() });
  location.hash = `#/game/${id}`;
}

// A game that release 1.0 stored has no bots, turn or progress until it is played again.

function occupantOf({ names, bots }, player) {
  return bots?.[player] ? botLabel(bots[player]) : (names[player] ?? spoken(player));
}

function progressRow(game, player) {
  const percent = game.progress?.[player.name];
  const about = { max: 100, value: percent, "aria-label": `${percent}% of the way` };
  const bar = percent !== undefined && h("progress", { ...about, ...colours(player) });
  return h(
    "span",
    {},
    badge(player),
    h("span", {}, h("span", {}, occupantOf(game, player.name)), bar),
  );
}
