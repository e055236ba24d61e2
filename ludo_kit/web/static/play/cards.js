// How a card looks, and the cards in a player's panel.

import { fill, h } from "../dom.js";
import { isKind } from "./events.js";
import { animate, isMotionReduced, wait } from "./motion.js";

const FLIP = [{ transform: "rotateY(90deg) scale(1.3)" }, { transform: "none" }];

/** Its corner can be read when other cards cover the rest. */
export function cardFace({ label, sign, colour }) {
  const look = { role: "img", "aria-label": label, "--suit": colour || null };
  return h(
    "span.card-face",
    { ...look, "--signs": Math.max(1.6, [...sign].length), "data-coloured": Boolean(colour) },
    h("span.corner", {}, sign),
    h("span.sign", {}, sign),
    h("span.name", {}, label !== sign && label),
  );
}

export const cardBack = (text) => h("span.card-back", { "aria-hidden": "true" }, text);

/** In a game with a deck, it takes the place of a player's `Dice`. */
export class Cards {
  element = h("span.dice");

  constructor(table, player) {
    Object.assign(this, { deck: table.deck, player });
  }

  /** How many cards the player holds, the card that was last played, and other waiting counts. */
  show({ log, counts, roll, cards, standings }) {
    const { name } = this.player;
    const latest = log.findLast((event) => isKind(event, "roll", "deal") && event.player === name);
    const card = this.deck.cards[latest?.kind === "roll" && latest.card];
    const waiting = roll?.player === name ? [...counts] : [];
    const isSpent = !waiting.length;
    if (waiting.includes(card?.count)) waiting.splice(waiting.indexOf(card.count), 1);
    const held = cards[name] > 0 && cardBack(cards[name]);
    fill(
      this.element,
      held && h("span.pile.held", { role: "img", "aria-label": standings[name].cards }, held),
      card && h("span.pile", { "data-spent": isSpent }, cardFace(card)),
      waiting.map((value) => h("span.die", {}, h("span.count", {}, value))),
    );
  }

  offerRoll(label, onclick, { cards_left }) {
    const look = { onclick, "aria-label": label, title: label };
    fill(this.element, h("button.roll", look, h("span.pile", {}, cardBack(cards_left))));
  }

  async tumble({ card }, pace) {
    const pile = h("span.pile", {}, cardFace(this.deck.cards[card]));
    fill(this.element, this.element.querySelector(".held"), pile);
    await animate(pile, FLIP, 260 * pace);
    await wait((isMotionReduced() ? 700 : 500) * pace);
  }
}
