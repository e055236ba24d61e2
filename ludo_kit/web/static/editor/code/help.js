// Completion and hover, for the file's keys and for its hooks.

import { explainInHook, hookOptions } from "./hook_help.js";
import { explainInFile, fileOptions } from "./key_help.js";
import { isHook, placeAtEnd } from "./scanning.js";

const LONGEST_HELPED = 200_000; // characters before the cursor, which are scanned at each key

export function completions({ state, pos, explicit }, knowledge) {
  const before = state.sliceDoc(0, pos);
  const place = pos < LONGEST_HELPED && placeAtEnd(before);
  if (!place) return null;
  const found = isHook(place)
    ? hookOptions(before.slice(place.start), place.path, knowledge)
    : fileOptions(place, explicit, state.sliceDoc(pos, state.doc.lineAt(pos).to), knowledge);
  // Once a word is whole, Enter should begin a new line.
  const isWhole = found?.options.some(({ label, isKey }) => label === found.typed && !isKey);
  if (!found || (isWhole && !explicit)) return null;
  const options = found.options.map((option, index) => ({
    ...option,
    sortText: String(index).padStart(4, "0"),
  }));
  return { from: pos - found.typed.length, options };
}

/** `{from, to, says}` for the word at a position, or null. */
export function explanation(text, position, knowledge) {
  if (position > LONGEST_HELPED) return null;
  const lineStart = text.slice(0, position).lastIndexOf("\n") + 1;
  const from =
    position -
    text
      .slice(lineStart, position)
      .slice(-80)
      .match(/[\w.]*$/)[0].length;
  const [, word, after] = text.slice(from, from + 200).match(/^([\w.]*)(.*)/);
  const to = from + word.length;
  const place = word && placeAtEnd(text.slice(0, to));
  if (!place) return null;
  const says = isHook(place)
    ? explainInHook(word, text.slice(place.start, from), after, place.path, knowledge)
    : explainInFile(place, /^["']? *:/.test(after), knowledge);
  return says ? { from, to, says } : null;
}
