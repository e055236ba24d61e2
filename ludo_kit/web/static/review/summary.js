// Under the final ranking: the review's progress, and then its curve and its two awards.

import { post } from "../api.js";
import { badge, fill, h } from "../dom.js";
import { nameOf, playerOf, teamsOf } from "../names.js";
import { ErrorLine } from "../notices.js";
import { Curve } from "./curve.js";
import { showPositions } from "./positions.js";

/** It stops asking once it has left the page. A game of one side has nothing to review. */
export function reviewSummary(table, state) {
  if ((teamsOf(table).length || table.players.length) < 2) return null;
  const bar = h("progress", { "aria-label": "Review" });
  const errors = new ErrorLine();
  const body = h("div.review-body", {}, bar, h("small", {}, "Lumi is going through the game."));
  const element = h("section.review-summary", {}, body, errors.element);
  const fetchReview = errors.reporting(async () => {
    let answer;
    try {
      do {
        answer = await post(["games", table.id, "review"]);
        bar.value = answer.done / answer.total;
      } while (!answer.review && element.isConnected);
    } finally {
      fill(body, answer?.review && summary(table, state, answer.review, errors));
    }
  });
  fetchReview();
  return element;
}

function summary(table, state, review, errors) {
  const open = errors.reporting((number) => showPositions(table.id, review, number));
  const awards = review.awards.map(({ title, player, figure, number }) =>
    h(
      "button.award",
      { onclick: () => open(number) },
      badge(playerOf(table, player)),
      h(
        "span",
        {},
        h("small", {}, title),
        h("strong", {}, nameOf(state, player)),
        h("small", {}, figure),
      ),
    ),
  );
  const first = review.moments[0]?.number ?? 1;
  const more = h("button.link", { onclick: () => open(first) }, "Review");
  return [
    h("div.heading", {}, h("h3", {}, "Chance of winning"), more),
    new Curve(table, review, open).element,
    h("div.awards", {}, awards),
  ];
}
