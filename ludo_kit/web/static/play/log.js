// What has happened, the latest first. Lines that stay are not drawn again, as there are hundreds.

import { badge, h } from "../dom.js";
import { groups } from "../groups.js";
import { playerOf } from "../names.js";
import { actionsOf, isKind, kindOf } from "./events.js";

export class Log {
  #list = h("ol", { tabindex: 0, "aria-label": "Log, latest first" });
  #items = new Map(); // by all that their lines hold
  element = h("section.log.card", {}, h("h2", {}, "Log"), this.#list);

  constructor(table) {
    this.table = table;
  }

  show(state) {
    const items = new Map();
    for (const line of linesOf(state).reverse()) {
      const key = JSON.stringify(line);
      items.set(key, this.#items.get(key) ?? this.#item(line));
    }
    for (const [key, item] of this.#items) if (!items.has(key)) item.remove();
    let next = this.#list.firstChild;
    for (const item of items.values()) {
      if (item === next) next = next.nextSibling;
      else this.#list.insertBefore(item, next);
    }
    this.#items = items;
  }

  #item({ kind, player: name, text, because }) {
    const player = playerOf(this.table, name);
    const words = because
      ? h("details", {}, h("summary", {}, text), h("small", {}, because))
      : h("span", {}, text);
    return h("li", { "data-kind": kind }, player ? badge(player) : h("span.badge"), words);
  }
}

/**
 * What happens several times in one action is told once, and a question only until its answer.
 * Each line has its action's number.
 */
function linesOf(state) {
  const isQuestion = (event) => isKind(event, "question");
  const open = state.question && state.log.findLast(isQuestion);
  const isUntold = (event) => isKind(event, "turn") || (isQuestion(event) && event !== open);
  const told = (event) =>
    event.table_lines.slice(isUntold(event) ? 1 : 0).map((line) => ({ ...line, event }));
  return actionsOf(state.log).flatMap((events, n, actions) =>
    groups(events.flatMap(told), (line) => line.says + line.because).map((alike) => {
      const [{ event, says, because }] = alike;
      const text = alike.length > 1 ? `${says} (×${alike.length})` : says;
      const action = state.actions - (actions.length - 1 - n);
      return { action, kind: kindOf(event), player: event.player ?? event.attacker, text, because };
    }),
  );
}
