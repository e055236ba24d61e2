// Words for why a piece stays put. Which moves were refused, and by what rule, is the server's word.

import { capital, spoken } from "../dom.js";

const sentences = (refusals) => [...new Set(refusals.map((refusal) => refusal.says))].join(" ");

/** For a piece that was tapped, and has no move with the picked `count`. */
export function whyNot({ player, step }, table, state, count) {
  if (!state.turn) return "The game is over.";
  if (step === table.home) return "This piece is home.";
  const isTheirRoll =
    state.roll?.player === player.name && (state.awaiting === "move" || wasLost(state));
  const refusals = isTheirRoll ? state.refusals.filter(({ origin }) => origin === step) : [];
  const isChoosing = player.name === state.turn && state.awaiting === "move";
  if (!isChoosing) {
    const otherwise =
      player.name === state.turn ? "Roll first." : `It is ${spoken(state.turn)}’s turn.`;
    return sentences(refusals) || otherwise;
  }
  if (player.bot) return `${spoken(player.name)} is played by a bot.`;
  const reason = sentences(refusals.filter((refusal) => refusal.count === count));
  const other = state.moves.find(({ origin }) => origin === step);
  const advice = other ? ` Pick the ${other.count} to move this piece.` : "";
  return (reason || `This piece cannot move ${count}.`) + advice;
}

/** What is worth saying once an action has been shown: a lost roll, or a roll that was earned. */
export function remark(state) {
  const last = (kind) => state.events.findLast((event) => event.kind === kind);
  const event = last("end_turn") ?? last("pass") ?? last("roll_again");
  if (!event) return "";
  return `${capital(event.says)}. ${event.because ?? sentences(state.refusals)}`;
}

/** Whether nothing has moved since the latest roll. */
const wasLost = ({ log }) =>
  log.findLast(({ kind }) => kind === "roll" || kind === "move")?.kind === "roll";
