// The list of drafts, and the ways to get another. None of them touches a draft that exists.

import { get } from "../api.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { ErrorLine, openDialog } from "../notices.js";
import { dated } from "../words.js";
import { downloadDraft, openFiles } from "./draft_files.js";
import {
  addDraft,
  deleteDraft,
  fetchDrafts,
  latestOf,
  listDrafts,
  readDraft,
  saveDraft,
  whyUnsaved,
} from "./drafts.js";
import { edit } from "./open_draft.js";
import { draftOfLink } from "./sharing.js";

export async function openDraftsDialog(current, rulesets) {
  await fetchDrafts().catch(() => {}); // those that are known can still be downloaded
  if (document.querySelector("dialog.drafts-dialog")) return; // a double tap
  const errors = new ErrorLine();
  const games = h(
    "select",
    { "aria-label": "Game to start from" },
    rulesets.map(({ id, name }) => h("option", { value: id, selected: id === "classic" }, name)),
  );
  const extend = () => {
    const name = scalar(`Our ${games.selectedOptions[0].text}`);
    edit(addDraft(`extends: ${scalar(games.value)}\nname: ${name}\n`));
  };
  const copy = async () => {
    const { text, note } = await get("rulesets", games.value, "source");
    edit(addDraft(text, games.value), note);
  };
  const files = h("input", { type: "file", multiple: true, hidden: true });
  files.addEventListener("change", () => {
    openFiles([...files.files], (message) => errors.say(message));
    files.value = "";
  });
  const link = h("input", {
    type: "text",
    placeholder: "Paste a link",
    "aria-label": "Shared link",
  });
  const openLink = errors.reporting(async () => edit(await draftOfLink(link.value)));
  link.addEventListener("keydown", ({ key }) => key === "Enter" && openLink());
  const dialog = openDialog(
    "drafts-dialog",
    "Drafts",
    h(
      "ul",
      {},
      listDrafts().map((draft) => row(draft, draft.id === current.id, errors)),
    ),
    h("small", {}, "The table keeps them."),
    h("h3", {}, "New draft"),
    games,
    h(
      "div.pair",
      {},
      h(
        "button.primary",
        { onclick: errors.reporting(extend), "data-once": true },
        "Change its rules",
      ),
      h("button", { onclick: errors.reporting(copy), "data-once": true }, "Copy its file"),
    ),
    h("button", { onclick: () => files.click() }, icon("upload"), "Open a file"),
    files,
    h(
      "div.field-row",
      {},
      link,
      h("button", { onclick: openLink, "data-once": true }, "Open link"),
    ),
    errors.element,
  );
  dialog.addEventListener("close", () => {
    if (!readDraft(current.id) && location.hash.endsWith(current.id)) location.replace("#/editor");
  });
}

function row(draft, isCurrent, errors) {
  const element = h("li");
  const tool = (verb, picture, onclick) =>
    h(
      "button.bare",
      { onclick, "aria-label": `${verb} ${draft.name}`, title: verb, "data-once": true },
      picture,
    );
  const open = (event) => (isCurrent ? event.target.closest("dialog").close() : edit(draft));
  const showKept = () => {
    const when = whyUnsaved(draft) ? "Not saved yet: download it" : dated(draft.changed);
    const about = [h("strong", {}, draft.name), h("small", {}, when)];
    return fill(
      element,
      h("button.pick", { onclick: open, "aria-current": isCurrent && "true" }, about),
      tool("Duplicate", icon("copy"), () =>
        edit(addDraft(draft.text, draft.file), "This is the copy."),
      ),
      tool("Download", icon("download"), () => downloadDraft(draft)),
      tool("Delete", icon("bin"), errors.reporting(showDeleted)),
    );
  };
  const showDeleted = async () => {
    const latest = (await latestOf(draft.id)) ?? draft; // another page may have gone on with it
    const restore = () => {
      saveDraft(latest, latest.text);
      showKept().firstChild.focus();
    };
    await deleteDraft(latest);
    const undo = h("button", { onclick: restore }, "Undo");
    fill(element, h("span.gone", {}, `${draft.name} was deleted.`), undo);
    undo.focus();
  };
  return showKept();
}

/** Text as a YAML value. */
const scalar = (text) => (/^\p{L}[\p{L}\p{N} '._-]*$/u.test(text) ? text : JSON.stringify(text));
