// A player's hand. A card is picked on this device alone, and is sent only together with its move.

import { badge, fill, h } from "../dom.js";
import { playerOf } from "../names.js";
import { cardBack, cardFace } from "./cards.js";
import { singleTap } from "./turn_box.js";

export class Hand {
  element = h("div.hand");
  #state; // the client's
  #picked = null; // the card's place in the hand
  #uncovered = null; // the player who has said that the device is in their hands

  /** `handlers` has `play`, and `change`, which is called when other moves are on offer. */
  constructor(table, handlers) {
    Object.assign(this, { table, handlers });
  }

  /** On a device that several people share, a hand is covered until its player asks for it. */
  get isCovered() {
    const { hand, mine } = this.#state;
    return Boolean(hand) && mine.length > 1 && this.#uncovered !== hand.player;
  }

  get card() {
    return this.#state.hand?.cards[this.#picked];
  }

  /** The state with the moves that are on offer now: those of the picked card, if there is one. */
  get offered() {
    const state = this.#state;
    if (!state.hand) return state;
    if (this.isCovered) {
      const prompts = { ...state.prompts, task: state.hand.texts.cover };
      return { ...state, moves: [], sums: [], prompts };
    }
    const moves = this.#ownMoves;
    if (!moves.length) return { ...state, moves: state.moves.filter((move) => !move.card) };
    return { ...state, moves, sums: [], ...(moves.length === 1 && moves[0].next) };
  }

  /** The one move that the picked card allows, which has a button beside the cards. */
  get onlyMove() {
    const { moves, sums } = this.offered;
    return this.#ownMoves.length && moves.length === 1 && !sums.length ? moves[0] : null;
  }

  /** What the picked card does, or why it cannot be played. */
  get note() {
    const { card, onlyMove } = this;
    if (!card) return "";
    const { says } = this.table.deck.cards[card.name];
    if (card.why || says) return card.why || says;
    return onlyMove && !onlyMove.card ? `${onlyMove.title}: ${onlyMove.caption}` : "";
  }

  /** Takes the client's state. A pick lasts until the game or the hand changes. */
  follow(state) {
    const keyOf = (it) => it && JSON.stringify([it.version, it.hand?.player, it.hand?.cards]);
    if (keyOf(state) !== keyOf(this.#state)) this.#picked = null;
    if (state.hand?.player !== this.#uncovered) this.#uncovered = null;
    this.#state = state;
  }

  /** Picks a card by its place in the hand. Null, or the same card again, puts it back. */
  pick(place) {
    if (this.isCovered || this.element.matches("[data-locked]")) return;
    this.#picked = place === this.#picked ? null : place;
    this.handlers.change();
  }

  /** Picks a card by its name, as a hint does. */
  raise(name) {
    if (this.card?.name === name) return;
    this.#picked = this.#state.hand?.cards.findIndex((card) => card.name === name);
  }

  lock() {
    this.element.toggleAttribute("data-locked", true);
  }

  /** Hides the hand or its played card before `next` is acted out, as the device may pass on. */
  leaveFor(next) {
    if (next.hand?.player !== this.#state.hand?.player) fill(this.element);
    else if (next.events.some((it) => it.from_hand && it.player === next.hand?.player)) {
      this.element.querySelector("[aria-pressed=true]")?.classList.add("played");
    }
  }

  show() {
    const { hand } = this.#state;
    const scrolled = this.#fanElement?.scrollLeft;
    this.element.removeAttribute("data-locked");
    if (this.isCovered) fill(this.element, this.#cover(hand));
    else if (!hand?.cards.length) fill(this.element);
    else fill(this.element, this.#fan(hand), this.#action(hand));
    const fan = this.#fanElement;
    if (!fan) return;
    // A large hand scrolls.
    fan.scrollLeft = scrolled ?? 0;
    const picked = fan.children[this.#picked]?.getBoundingClientRect();
    const { left, right } = fan.getBoundingClientRect();
    if (picked)
      fan.scrollLeft += Math.max(0, picked.right - right) + Math.min(0, picked.left - left);
  }

  get #fanElement() {
    return this.element.querySelector(".fan");
  }

  get #ownMoves() {
    return this.#state.moves.filter((move) => move.card && move.card === this.card?.name);
  }

  #cover({ player, texts }) {
    const onclick = singleTap(() => {
      this.#uncovered = player;
      this.handlers.change();
    });
    const back = h("span.pile", {}, cardBack(playerOf(this.table, player).letter));
    return h("button.cover", { onclick }, back, texts.uncover);
  }

  #fan({ cards, texts }) {
    const button = ({ name, why, gift }, place) => {
      const card = this.table.deck.cards[name];
      const look = {
        "aria-label": [card.label, gift?.says, why].filter(Boolean).join(", "),
        "aria-pressed": String(place === this.#picked),
        "data-card": name,
        "data-barred": Boolean(why),
        "--lean": cards.length > 1 ? (2 * place) / (cards.length - 1) - 1 : 0,
        onclick: () => this.pick(place),
      };
      const giver = gift && badge(playerOf(this.table, gift.by));
      return h("button", look, h("span.pile", {}, cardFace(card), giver));
    };
    return h("div.fan", { role: "group", "aria-label": texts.of }, cards.map(button));
  }

  #action({ texts }) {
    const move = this.onlyMove;
    if (!move) {
      return this.card && h("button.action", { onclick: () => this.pick(null) }, texts.put_back);
    }
    const look = { "data-move": move.index, onclick: singleTap(() => this.handlers.play(move)) };
    return h(
      "button.action.primary",
      look,
      move.card && !move.plays_card ? move.label : texts.play,
    );
  }
}
