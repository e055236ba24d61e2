// The games that the table keeps, and loading one from a file.

import { post, request } from "../api.js";
import { badge, h } from "../dom.js";
import { icon } from "../icons.js";
import { openDialog, reporting } from "../notices.js";

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function savedGames(games) {
  const picker = h("input", { type: "file", accept: ".json", hidden: true });
  picker.addEventListener(
    "change",
    reporting(() => load(picker)),
  );
  const button = h("button", { onclick: () => picker.click() }, icon("upload"), "Load a save");
  return h(
    "section.saved",
    {},
    h("div.heading", {}, h("h2", {}, "Your games"), button, picker),
    h("ul", {}, games.map(row)),
    h("p.none", {}, "Every game that you start is kept here."),
  );
}

async function load(picker) {
  const [file] = picker.files;
  if (!file) return;
  const text = await file.text();
  picker.value = "";
  const { id } = await post(["load"], { name: file.name, text });
  location.hash = `#/game/${id}`;
}

function row(game) {
  const progress = game.over ? "Finished" : "In play";
  const about = h("small", {}, `${progress} · ${WHEN.format(game.played)}`);
  const link = h(
    "a",
    { href: `#/game/${game.id}` },
    h("span", {}, h("strong", {}, game.name), about),
    h("span.badges", {}, game.players.map(badge)),
  );
  const onclick = () => askToDelete(game, item);
  const bin = h("button.bare", { onclick, "aria-label": `Delete ${game.name}` }, icon("bin"));
  const item = h("li.card", {}, link, bin);
  return item;
}

function askToDelete(game, item) {
  const remove = reporting(async () => {
    dialog.close();
    await request(["games", game.id], { method: "DELETE" });
    item.remove();
  });
  const dialog = openDialog(
    "question",
    "Delete this game?",
    h("p", {}, `${game.name}, last played ${WHEN.format(game.played)}, cannot be brought back.`),
    h(
      "footer",
      {},
      h("button", { onclick: () => dialog.close() }, "Keep it"),
      h("button.primary", { onclick: remove }, "Delete"),
    ),
  );
}
