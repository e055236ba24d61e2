// The drafts, which the table keeps. A draft is `{id, name, text, history, file, changed}`, and
// `changed` is a time in milliseconds. A save waits in the browser's storage until the table has it,
// so that neither a closed tab nor a stopped table loses it.

import { get, post, RequestError, remove } from "../api.js";
import { forget, isUnstored, keysUnder, randomId, recall, remember } from "../storage.js";
import { oneAtATime } from "./one_at_a_time.js";

// A waiting draft's key goes on with its id and its writer; one that 1.0 stored has no writer.
const WAITING = "drafts.";
const ONLY_DRAFT = "draft"; // an older key, which holds one text
const NAME_LINE = /^name *:[ \t]+(?:"(.*)"|'(.*)'|([^\s#>|].*?))(?:\s+#.*)?\s*$/im;

const writer = randomId(); // this page
const drafts = new Map(); // by id, as this page knows them
let refusal = ""; // why the table did not take the latest save

/** Tells of `sent` after each try at saving, and of `copied`, whose detail is `{from, to}`. */
export const draftEvents = new EventTarget();

/** A screen calls this as it opens. It first hands over whatever waits in this browser. */
export async function fetchDrafts() {
  const only = recall(ONLY_DRAFT);
  if (typeof only === "string" && remember(WAITING + randomId(), { text: only }))
    forget(ONLY_DRAFT);
  await sendWaiting();
  const kept = (await get("drafts")).drafts;
  drafts.clear();
  for (const draft of [...kept, ...keysUnder(WAITING).map(waitingAt)]) if (draft) cache(draft);
}

/** All drafts, the latest first. */
export const listDrafts = () =>
  [...drafts.values()].sort((one, other) => other.changed - one.changed);

export const readDraft = (id) => drafts.get(id);

/** An address may name a draft of another table, or one that was deleted. */
export function requireDraft(id) {
  if (!id || readDraft(id)) return;
  const why =
    "It was deleted, or made at another table.\nTo send a draft, use Share in the editor.";
  throw new RequestError(404, `This draft is not here.\n${why}`);
}

/** The draft as the table has it now; null if it is gone, or this page has saved meanwhile. */
export async function latestOf(id) {
  if (isWaiting(id)) return void (await sendWaiting());
  const known = drafts.get(id);
  const { draft } = await get("drafts", id);
  return draft && known === drafts.get(id) ? cache(draft) : null;
}

/** `file` stands in for a name while the text has none. A name that is taken gets a number. */
export function addDraft(text, file) {
  const taken = new Set(listDrafts().map(({ name }) => name));
  const name = nameIn(text) || file;
  if (!taken.has(name)) return saveDraft({ id: randomId(), file }, text);
  const numbered = (number) => `${name.replace(/ \d{1,2}$/, "")} ${number}`;
  let number = 2;
  while (taken.has(numbered(number))) number += 1;
  const rename = (line, double, single, plain) => {
    const old = double ?? single ?? plain;
    const renamed = `${old.replace(/ \d{1,2}$/, "")} ${number}`;
    return line.replace(
      /(:[ \t]+["']?)(.*)/s,
      (_, lead, rest) => lead + renamed + rest.slice(old.length),
    );
  };
  return saveDraft({ id: randomId(), file: numbered(number) }, text.replace(NAME_LINE, rename));
}

/** Where the browser keeps a draft's comparison. */
export const comparisonKey = ({ id }) => `comparison.${id}`;

/** Gives the draft with its new text. If another page has changed it, the table makes a copy. */
export function saveDraft({ id, file = "", history = "", changed: before = 0 }, text) {
  const seen = recall(keyOf(id), {}).seen ?? before;
  const draft = { text, history, file, writer, seen, changed: Math.max(Date.now(), before + 1) };
  remember(keyOf(id), draft);
  sendWaiting();
  return cache({ ...draft, id });
}

export async function deleteDraft({ id }) {
  await sendWaiting();
  await remove("drafts", id);
  for (const key of keysUnder(WAITING)) if (waitingAt(key)?.id === id) forget(key);
  forget(comparisonKey({ id }));
  drafts.delete(id);
}

/** Why the table does not have this draft's text; empty if it has, or is about to. */
export const whyUnsaved = ({ id }) => (isWaiting(id) ? refusal : "");

/** Whether some text would go with this page, since the browser's storage has refused it too. */
export const isAnyAtRisk = () => keysUnder(WAITING).some(isUnstored);

const sendWaiting = oneAtATime(async () => {
  let failure = "";
  for (const key of keysUnder(WAITING)) {
    await send(key).catch((error) => {
      if (!(error instanceof RequestError)) throw error;
      failure = error.message;
    });
  }
  refusal = failure;
  draftEvents.dispatchEvent(new Event("sent"));
});

async function send(key) {
  const draft = waitingAt(key);
  if (!draft) return;
  const { id } = await post(["drafts", draft.id], draft, 20);
  const later = waitingAt(key);
  const isDone = !later || later.changed === draft.changed;
  if (isDone) forget(key);
  if (id === draft.id || draft.writer !== writer || !drafts.has(draft.id)) return;
  const copy = cache({ ...drafts.get(draft.id), id });
  drafts.delete(draft.id);
  forget(key);
  if (!isDone) saveDraft(copy, copy.text);
  draftEvents.dispatchEvent(new CustomEvent("copied", { detail: { from: draft.id, to: id } }));
}

const keyOf = (id) => `${WAITING}${id}.${writer}`;

const isWaiting = (id) => Boolean(recall(keyOf(id)));

function waitingAt(key) {
  const draft = recall(key);
  if (typeof draft?.text !== "string") return null;
  return { id: key.split(".")[1], file: "", changed: 1, writer: `before ${writer}`, ...draft };
}

function cache({ id, text, history, file, changed }) {
  drafts.set(id, { id, text, history, file, changed, name: nameIn(text) || file || "Untitled" });
  return drafts.get(id);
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
