// Drafts as files: downloading one, and making new ones of files that are picked or dropped.

import { post } from "../api.js";
import { download } from "../dom.js";
import { toast } from "../notices.js";
import { addDraft } from "./drafts.js";
import { edit } from "./open_draft.js";

const BYTES_SENT = 1_000_001; // enough for the server to see that a file is over its limit

export function downloadDraft({ name, text }) {
  download(name, ".yaml", new Blob([text], { type: "text/yaml" }));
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

export async function openFiles(files, refuse) {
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
