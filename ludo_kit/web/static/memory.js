// What this browser remembers between visits: the settings, the last match and the draft.

const unstored = new Map(); // stands in where storage is full or forbidden

export function recall(key, otherwise) {
  if (unstored.has(key)) return unstored.get(key);
  try {
    return JSON.parse(localStorage.getItem(`ludo-kit.${key}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

/** Returns whether the value will outlast the page. */
export function remember(key, value) {
  try {
    localStorage.setItem(`ludo-kit.${key}`, JSON.stringify(value));
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}
