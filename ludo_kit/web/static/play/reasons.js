// Words for why a piece stays put, and for why something happened. The reasons are the server's.

import { groups } from "./groups.js";
import { isChoice, isFor } from "./moves.js";
import { botOf, nameOf } from "./names.js";

const ACTIONS = ["roll", "move", "choice", "resign"];
const ACTIONS_IN_MIND = 4;

const sentences = (refusals) => [...new Set(refusals.map((refusal) => refusal.says))].join(" ");

/** For a piece that was tapped, and has no move with the picked `count`. */
export function whyNot(token, { table, state, mayAct }, count) {
  const { player, step } = token;
  if (!state.turn) return "The game is over.";
  const name = nameOf(state, state.turn);
  if (step === table.home) return "This piece is home.";
  const isCurrent = state.awaiting === "move" || wasLost(state);
  const isOfIt = ({ partner, origin }) =>
    (partner || state.roll?.player) === player.name && origin === step;
  const refusals = isCurrent ? state.refusals.filter(isOfIt) : [];
  const other = state.moves.find((move) => !isChoice(move) && isFor(move, token));
  const isInPlay = player.name === state.turn || other || refusals.length;
  if (!isInPlay || state.awaiting !== "move") {
    const otherwise =
      player.name === state.turn && mayAct ? "Roll first." : `It is ${name}’s turn.`;
    return sentences(refusals) || otherwise;
  }
  if (botOf(state, state.turn)) return `${name} is played by a bot.`;
  if (!mayAct) return `It is ${name}’s turn.`;
  if (count === null) return sentences(refusals) || "This piece cannot move.";
  const reason = sentences(refusals.filter((refusal) => refusal.count === count));
  const advice = other ? ` Pick the ${other.count} to move this piece.` : "";
  return (reason || `This piece cannot move ${count}.`) + advice;
}

/**
 * The lines that are worth saying once an action has been shown: whatever a rule had a hand in.
 * While others play they stay a little longer, since a bot leaves no time to read.
 */
export function remarks(state, mayAct, moves) {
  const actions = actionsOf(state.log).slice(mayAct ? -1 : -ACTIONS_IN_MIND);
  const latest = actions.at(-1) ?? [];
  const news = explained(latest);
  const again = latest
    .filter(({ kind }) => kind === "roll_again")
    .map(({ table_lines }) => table_lines[0]);
  const older = actions
    .map((events) => explained(events.filter(({ kind }) => kind !== "pass"))) // too common to linger
    .findLast((lines) => lines.length);
  const isChoosing = mayAct && state.awaiting === "move";
  const lines =
    [news, again, older].find((some) => some?.length) ?? (isChoosing ? [] : recap(latest));
  const warnings = moves.flatMap((move) => move.warnings).map((because) => ({ because }));
  // One reason is given once, with the first thing that it caused.
  return groups([...lines, ...warnings], (line) => line.because).map(([line]) => line);
}

/** The events of each roll, move or choice, with all that followed from it. */
export function actionsOf(log) {
  let action = 0;
  const numbers = log.map(({ kind }) => (ACTIONS.includes(kind) ? ++action : action));
  return groups([...log.keys()], (n) => numbers[n]).map((some) => some.map((n) => log[n]));
}

/** With nothing to explain, what was done last, since a phone has no room for the log. */
function recap(events) {
  const deed = events.findLast(({ kind }) => ["move", "capture", "home", "choice"].includes(kind));
  return deed ? [deed.table_lines.at(-1)] : [];
}

/** The lines that have a reason, but for another roll, which the button tells of. */
function explained(events) {
  const linesOf = ({ kind, table_lines }) => table_lines.slice(kind === "roll_again" ? 1 : 0);
  return events.flatMap(linesOf).filter((line) => line.because);
}

/** Whether nothing has moved since the latest roll. */
const wasLost = ({ log }) =>
  log.findLast(({ kind }) => kind === "roll" || kind === "move")?.kind === "roll";
