// How the players stand, and the dialog at the end of a game.

import { badge, h } from "../dom.js";
import { icon } from "../icons.js";
import { openDialog } from "../notices.js";
import { counted, listed } from "../words.js";
import { botOf, nameOf, playerOf } from "./names.js";
import { YARD } from "./token.js";

const SUFFIXES = { one: "st", two: "nd", few: "rd", other: "th" };
const ordinals = new Intl.PluralRules("en", { type: "ordinal" });

export const ordinal = (place) => place + SUFFIXES[ordinals.select(place)];

export const scoreOf = ({ scores }, player) => player in scores && `Score ${scores[player]}`;

/** A lone piece hides the number of its square, so that is said in place of the count at home. */
export function progressOf(table, state, player) {
  const steps = state.pieces[player];
  if (steps.length === 1 && table.is_numbered) {
    return steps[0] === YARD ? "to start" : `on ${steps[0]}`;
  }
  return `${steps.filter((step) => step >= table.goal).length}/${steps.length} home`;
}

export function verdict(state) {
  const { winner, winners } = state;
  if (!winners.length) return "It is a draw";
  const names = listed(winners.map((player) => nameOf(state, player)));
  if (!winner) return `${names} share first place`;
  return `${names} ${winners.length > 1 ? "win" : "wins"}!`;
}

export function showRanking(table, state, rematch) {
  const rows = Object.entries(state.final_places)
    .sort((a, b) => a[1] - b[1])
    .map(([player, place]) => row(table, state, player, place));
  const again = h("button.primary", { onclick: rematch, autofocus: true }, "Rematch");
  const footer = h("footer", {}, h("a.button", { href: "#/" }, "New game"), again);
  const cup = state.winners.length > 0 && h("div.cup", {}, icon("trophy"));
  openDialog("ranking", verdict(state), cup, h("ol", {}, rows), state.is_host && footer);
}

/** Those whom the rules gave no place are told what theirs rests on. */
function row(table, state, player, place) {
  const walked = state.pieces[player].reduce((sum, step) => sum + step);
  const isByProgress = !(player in state.places) && !table.is_numbered;
  const standing = scoreOf(state, player) || [
    progressOf(table, state, player),
    isByProgress && h("small", {}, counted(walked, "step")),
  ];
  const bot = botOf(state, player);
  return h(
    "li",
    {},
    h("span.place", {}, ordinal(place)),
    badge(playerOf(table, player)),
    h("span", {}, h("strong", {}, nameOf(state, player)), bot && h("small", {}, bot)),
    h("small.result", {}, standing),
  );
}
