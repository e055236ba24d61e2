// The drafts that this browser keeps. Each has a key of its own, so tabs never share a write.
// A draft is `{id, name, text, changed}`, and `changed` is a time in milliseconds.

import { forget, isUnstored, keysUnder, randomId, recall, remember, stored } from "../memory.js";

const FOLDER = "drafts.";
const ONLY_DRAFT = "draft"; // release 1.0 kept one text, under this key
const NAME_LINE = /^name *:[ \t]+(?:"(.*)"|'(.*)'|([^\s#>|].*?))(?:\s+#.*)?\s*$/im;

/** The latest first. */
export function listDrafts() {
  adoptOnlyDraft();
  const drafts = keysUnder(FOLDER).map((key) => readDraft(key.slice(FOLDER.length)));
  return drafts.filter(Boolean).sort((one, other) => other.changed - one.changed);
}

/** Null if there is none with that id. */
export function readDraft(id) {
  const { text, changed, file } = recall(FOLDER + id, {});
  if (typeof text !== "string") return null;
  return { id, text, changed, file, name: nameIn(text) || file || "Untitled" };
}

/** The one with that id, or else the latest; null if there are none. */
export function chosenDraft(id) {
  const drafts = listDrafts();
  return drafts.find((draft) => draft.id === id) ?? drafts[0] ?? null;
}

/** `file` stands in for a name while the text has none. */
export function addDraft(text, file) {
  return write({ id: randomId(), text, file });
}

/**
 * Gives the draft with its new text. If another tab has changed it since `draft` was read,
 * that work stays as it is, and this text becomes a draft with another id.
 */
export function saveDraft(draft, text) {
  const key = FOLDER + draft.id;
  const theirs = stored(key);
  const isOurs = !theirs || theirs.text === draft.text || theirs.text === text;
  const isOlder = isUnstored(key) && theirs?.changed <= draft.changed;
  return isOurs || isOlder ? write({ ...draft, text }) : addDraft(text, draft.file);
}

export function deleteDraft({ id, text }) {
  forget(FOLDER + id);
  if (stored(ONLY_DRAFT) === text) forget(ONLY_DRAFT);
}

/** False if the browser's storage has refused it, so that it would go with this page. */
export const isKept = ({ id }) => !isUnstored(FOLDER + id);

export const unkeptDrafts = () => listDrafts().filter((draft) => !isKept(draft));

function write({ id, text, file }) {
  remember(FOLDER + id, { text, file, changed: Date.now() });
  return readDraft(id);
}

/** The id comes from the text, so that two tabs make one draft of it. */
function adoptOnlyDraft() {
  const text = stored(ONLY_DRAFT);
  if (typeof text !== "string") return;
  const hash = [...text].reduce((sum, sign) => (sum * 31 + sign.codePointAt(0)) % 2 ** 32, 0);
  const key = `${FOLDER}${text.length}-${hash}`;
  if (remember(key, recall(key, { text, changed: Date.now() }))) forget(ONLY_DRAFT);
}

/** Read here and not by the server, since a draft with errors has a name too. */
function nameIn(text) {
  try {
    return String(JSON.parse(text).name ?? "");
  } catch {
    const [, double, single, plain] = text.match(NAME_LINE) ?? [];
    return double?.replace(/\\(["\\])/g, "$1") ?? single?.replaceAll("''", "'") ?? plain;
  }
}
