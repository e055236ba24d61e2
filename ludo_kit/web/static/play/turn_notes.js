// Picks the lines of the log that the turn box shows.

import { groups } from "../groups.js";
import { actionsOf, isKind } from "./events.js";

const RECENT_ACTIONS = 4;

/**
 * The lines that are worth saying once an action has been shown: whatever a rule had a hand in.
 * While others play they stay a little longer, since a bot leaves no time to read.
 */
export function turnNotes(state, mayAct, moves, deck) {
  const actions = actionsOf(state.log).slice(mayAct ? -1 : -RECENT_ACTIONS);
  const latest = actions.at(-1) ?? [];
  const news = explained(latest).filter(({ because }) => !mayAct || because !== state.asks);
  const again = latest
    .filter((event) => isKind(event, "roll_again"))
    .map(({ table_lines }) => table_lines[0]);
  const older = actions
    .filter(() => !(mayAct && state.question)) // the question needs the room
    .map((events) => explained(events.filter((it) => !isKind(it, "pass")))) // too common to linger
    .findLast((lines) => lines.length);
  const isChoosing = mayAct && state.awaiting === "move" && !state.question;
  const lines =
    [news, again, older].find((some) => some?.length) ?? (isChoosing ? [] : recap(latest));
  const card = isChoosing && state.counts.length > 0 && deck?.cards[state.roll?.card];
  // What a card says of itself makes a rule's warning needless.
  const said = card?.says ? [card.says] : moves.flatMap((move) => move.warnings);
  const warnings = said.map((because) => ({ because }));
  // One reason is given once, with the first thing that it caused.
  return groups([...lines, ...warnings], (line) => line.because || line.says).map(([line]) => line);
}

/** The line for what was done last. It is shown since a phone has no room for the log. */
function recap(events) {
  const last = events.findLast((it) => isKind(it, "move", "capture", "home", "choice", "resign"));
  return last ? last.table_lines.slice(-1) : [];
}

/**
 * The lines that have a reason or a plugin's own words; but for another roll or a question, which
 * the turn box asks for.
 */
function explained(events) {
  const isAskedFor = (event) => isKind(event, "roll_again", "question");
  const linesOf = (event) => event.table_lines.slice(isAskedFor(event) ? 1 : 0);
  return events.flatMap((event) =>
    linesOf(event).filter((line) => line.because || event.table_news || isKind(event, "fold")),
  );
}
