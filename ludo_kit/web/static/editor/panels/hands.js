// The hands of a trial. `hands` are lists of cards' names, by player.

import { h } from "../../dom.js";
import { icon } from "../../icons.js";
import { capital } from "../../words.js";
import { menu } from "../parts.js";

/** A tap on a card takes it away, and a menu gives another. */
export function handControls(panel, player) {
  const { faces, names, copies } = panel.view.dice;
  const hand = panel.hands[player];
  const card = (name, at) =>
    h(
      "button.pill",
      {
        "aria-label": `Take ${names[name]} from ${capital(player)}`,
        "data-once": true,
        onclick: () => panel.giveHand(player, hand.toSpliced(at, 1)),
      },
      names[name],
      icon("close"),
    );
  const left = faces.filter((name) => countOf(hand, name) < copies[name]);
  const choices = [["", "+ Card"], ...left.map((name) => [name, names[name]])];
  const giving = { "aria-label": `Give ${capital(player)} a card`, "data-key": `give ${player}` };
  const give = (name) => panel.giveHand(player, [...hand, name]);
  return [
    h("strong", {}, `${capital(player)} holds`),
    h("div.pills.given-cards", {}, hand.map(card), menu(giving, choices, "", give)),
  ];
}

/** One card that can be played, and then the deck's first: the hands are as alike as it allows. */
export function firstHands({ faces, copies, hand_size }, players, playable) {
  const kinds = faces.toSorted((one, other) => (other === playable) - (one === playable));
  const dealt = (name, round) =>
    Math.max(0, Math.min(players.length, copies[name] - round * players.length));
  const cards = Array.from({ length: hand_size }, (_, round) =>
    kinds.flatMap((name) => Array(dealt(name, round)).fill(name)),
  )
    .flat()
    .slice(0, hand_size * players.length);
  const handOf = (seat) => cards.filter((_, at) => at % players.length === seat);
  return Object.fromEntries(players.map((player, seat) => [player, handOf(seat)]));
}

/** Where the deck has no such card to spare, it comes out of another hand. */
export function withHand(hands, player, cards, copies) {
  const changed = { ...hands, [player]: cards };
  for (const name of cards) {
    if (countOf(Object.values(changed).flat(), name) <= copies[name]) continue;
    const other = Object.keys(changed).findLast(
      (it) => it !== player && changed[it].includes(name),
    );
    changed[other] = changed[other].toSpliced(changed[other].indexOf(name), 1);
  }
  return changed;
}

const countOf = (cards, name) => cards.filter((card) => card === name).length;
