// The events of the log, by their kinds and by the actions that they belong to.

import { groups } from "../groups.js";

const ACTIONS = ["roll", "move", "choice", "resign"];

/** The kind of one of the game's own events; null for a plugin's, which may use the same names. */
export const kindOf = (event) => (event.table_custom ? null : event.kind);

export const isKind = (event, ...kinds) => kinds.includes(kindOf(event));

/** The events of each roll, move or choice, with all that followed from it. */
export function actionsOf(log) {
  let action = 0;
  return groups(log, (event) => (isKind(event, ...ACTIONS) ? ++action : action));
}
