// What this browser remembers between visits: the settings, the last match, and unsent drafts.

/** The folder of an exported site, since several can share a host. Empty on a served table. */
export const sitePath =
  "site" in document.documentElement.dataset ? new URL("./", document.baseURI).pathname : "";

const PREFIX = `${sitePath}ludo-kit.`;
const unstored = new Map(); // stands in where storage is full or forbidden

export function recall(key, otherwise) {
  return unstored.has(key) ? unstored.get(key) : (stored(key) ?? otherwise);
}

function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key));
  } catch {
    return null;
  }
}

/** Returns whether the value will outlast the page. */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

export function forget(key) {
  unstored.delete(key);
  if (stored(key) !== null) localStorage.removeItem(PREFIX + key);
}

/** The keys that begin with `start`. */
export function keysUnder(start) {
  const keys = new Set([...storedKeys(), ...unstored.keys()]);
  return [...keys].filter((key) => key.startsWith(start));
}

export const isUnstored = (key) => unstored.has(key);

function storedKeys() {
  try {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return own.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** A page on plain HTTP has no `crypto.randomUUID`. */
export const randomId = (words = 2) => crypto.getRandomValues(new Uint32Array(words)).join("-");
