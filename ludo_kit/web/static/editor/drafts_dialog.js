// The list of drafts, and the ways to get another. None of them touches a draft that exists.

import { get, post } from "../api.js";
import { capital, download, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { openDialog, toast } from "../notices.js";
import { addDraft, deleteDraft, isKept, listDrafts, readDraft, saveDraft } from "./drafts.js";

const BYTES_SENT = 1_000_001; // enough for the server to see that a file is over its limit
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export function downloadDraft({ name, text }) {
  download(name, ".yaml", new Blob([text], { type: "text/yaml" }));
}

export function openDraftsDialog(current, rulesets) {
  const trouble = h("p.refusal", { role: "alert" });
  const telling = (action) => () =>
    action().catch((error) => fill(trouble, capital(error.message)));
  const games = h(
    "select",
    { "aria-label": "Game to start from" },
    rulesets.map(({ id, name }) => h("option", { value: id, selected: id === "classic" }, name)),
  );
  const extend = async () => {
    const name = scalar(`Our ${games.selectedOptions[0].text}`);
    edit(addDraft(`extends: ${scalar(games.value)}\nname: ${name}\n`));
  };
  const copy = async () => {
    const { text, note } = await get("rulesets", games.value, "source");
    edit(addDraft(text, games.value), note);
  };
  const files = h("input", { type: "file", multiple: true, hidden: true });
  files.addEventListener("change", () => {
    openFiles([...files.files], (message) => fill(trouble, message));
    files.value = "";
  });
  const dialog = openDialog(
    "drafts-dialog",
    "Drafts",
    h(
      "ul",
      {},
      listDrafts().map((draft) => row(draft, draft.id === current.id)),
    ),
    h("small", {}, "This browser keeps them. Download one to share it, or to keep it for good."),
    h("h3", {}, "New draft"),
    games,
    h(
      "div.pair",
      {},
      h("button.primary", { onclick: telling(extend) }, "Change its rules"),
      h("button", { onclick: telling(copy) }, "Copy its file"),
    ),
    h("button", { onclick: () => files.click() }, icon("upload"), "Open a file"),
    files,
    trouble,
  );
  dialog.addEventListener("close", () => {
    if (!readDraft(current.id) && location.hash.endsWith(current.id)) location.replace("#/editor");
  });
}

function row(draft, isCurrent) {
  const element = h("li");
  const tool = (verb, picture, onclick) =>
    h("button.bare", { onclick, "aria-label": `${verb} ${draft.name}`, title: verb }, picture);
  const open = (event) => (isCurrent ? event.target.closest("dialog").close() : edit(draft));
  const showKept = () => {
    const when = isKept(draft) ? WHEN.format(draft.changed) : "Not saved: download it";
    const about = [h("strong", {}, draft.name), h("small", {}, when)];
    return fill(
      element,
      h("button.pick", { onclick: open, "aria-current": isCurrent && "true" }, about),
      tool("Duplicate", icon("copy"), () =>
        edit(addDraft(draft.text, draft.file), "This is the copy."),
      ),
      tool("Download", icon("download"), () => downloadDraft(draft)),
      tool("Delete", icon("bin"), showDeleted),
    );
  };
  const showDeleted = () => {
    const latest = readDraft(draft.id) ?? draft; // another tab may have gone on with it
    const restore = () => {
      saveDraft(latest, latest.text);
      showKept().firstChild.focus();
    };
    deleteDraft(latest);
    const undo = h("button", { onclick: restore }, "Undo");
    fill(element, h("span.gone", {}, `${draft.name} was deleted.`), undo);
    undo.focus();
  };
  return showKept();
}

/** A file that is dropped anywhere on the editor becomes a draft of its own. */
export function acceptDrops(signal) {
  const onFiles = (action) => (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation(); // or CodeMirror would paste it
    action([...event.dataTransfer.files]);
  };
  const options = { signal, capture: true };
  addEventListener(
    "dragover",
    onFiles(() => {}),
    options,
  );
  addEventListener(
    "drop",
    onFiles((files) => openFiles(files, toast)),
    options,
  );
}

async function openFiles(files, refuse) {
  const notes = [];
  let opened;
  for (const file of files) {
    try {
      const bytes = await inBase64(file.slice(0, BYTES_SENT));
      const { text, note } = await post(["draft", "open"], { name: file.name, bytes });
      opened = addDraft(text, file.name.replace(/\.\w+$/, ""));
      notes.push(note);
    } catch (error) {
      notes.push(error.status === undefined ? `${file.name} cannot be read.` : error.message);
    }
  }
  const said = notes.filter(Boolean).join("\n");
  if (opened) edit(opened, said);
  else refuse(said);
}

async function inBase64(blob) {
  const bytes = new Uint8Array(await blob.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

function edit(draft, note) {
  location.hash = `#/editor/${draft.id}`;
  if (note) toast(note);
}

/** Text as a YAML value. */
const scalar = (text) => (/^\p{L}[\p{L}\p{N} '._-]*$/u.test(text) ? text : JSON.stringify(text));
