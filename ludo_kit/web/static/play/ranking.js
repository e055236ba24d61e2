// The dialog at the end of a game.

import { badge, colours, h } from "../dom.js";
import { icon } from "../icons.js";
import { botOf, nameOf, playerOf } from "../names.js";
import { openDialog } from "../notices.js";
import { reviewSummary } from "../review/summary.js";
import { isMotionReduced, pace } from "./motion.js";

const SCRAPS = 36; // of confetti

export function showRanking(table, state, rematch) {
  const rows = Object.keys(state.final_places).map((player) => row(table, state, player));
  const again = h("button.primary", { onclick: rematch, autofocus: true }, "Rematch");
  const footer = h("footer", {}, h("a.button", { href: "#/" }, "New game"), again);
  const { mood, says } = state.prompts.ending;
  const cup = h("div.cup", { "data-mood": mood }, icon(mood === "won" ? "trophy" : "flag"));
  const cheer = [cup, says && h("p.ending", {}, says), mood === "won" && confetti(table.players)];
  const results = [h("ol", {}, rows), reviewSummary(table, state)];
  openDialog("ranking", state.status, cheer, results, state.is_host && footer);
}

/** A player whom the rules did not place is shown the progress that gave it its place. */
function row(table, state, player) {
  const { place, score, progress, walked, wins } = state.standings[player];
  const bot = botOf(state, player);
  return h(
    "li",
    {},
    h("span.place", {}, place),
    badge(playerOf(table, player)),
    h(
      "span",
      {},
      h("strong", {}, nameOf(state, player)),
      h("small", {}, [bot, wins].filter(Boolean).join(" · ")),
    ),
    h("small.result", {}, score || [progress, walked && h("small", {}, walked)]),
  );
}

function confetti(players) {
  if (isMotionReduced() || !pace()) return null;
  const scraps = Array.from({ length: SCRAPS }, (_, n) =>
    h("i", {
      ...colours(players[n % players.length]),
      "--x": Math.random(),
      "--late": Math.random(),
    }),
  );
  return h("div.confetti", { "aria-hidden": "true" }, scraps);
}
