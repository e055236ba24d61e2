// What is shown over the board for a moment: a capture, an arrival, a win, or a card.

import { colours, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { playerOf } from "../names.js";
import { cardFace } from "./cards.js";
import { animate, wait } from "./motion.js";
import { sounds } from "./sound.js";

const BANNER_MS = 1500;

export class Banners {
  element = h("div.banners", { "aria-hidden": "true" });

  constructor(table) {
    this.table = table;
  }

  /** The game goes on meanwhile. */
  async show(picture, { player, table_lines: [{ says }] }) {
    const banner = h("p.banner", colours(playerOf(this.table, player)), icon(picture), says);
    fill(this.element, banner);
    animate(
      banner,
      [
        { transform: "scale(.4)", opacity: 0 },
        { transform: "none", opacity: 1 },
      ],
      220,
    );
    await wait(BANNER_MS);
    banner.remove();
  }

  /** Shows the card that a player has turned up or played, until it is removed. */
  card({ card }) {
    const pile = h("span.pile", {}, cardFace(this.table.deck.cards[card]));
    fill(this.element, pile);
    animate(pile, [{ transform: "rotateY(90deg)" }, { transform: "none" }], 220);
    return pile;
  }

  /** `mine` are this device's players, who get no fanfare for another's win. */
  win(event, mine) {
    this.show("trophy", event);
    if (mine.length && !event.team.some((player) => mine.includes(player))) sounds.loss();
    else sounds.win();
  }
}
