// What is read beside the board: the players, the legend and the roll-off.

import { badge, colours, fill, h } from "../dom.js";
import { nameOf, teamsOf } from "../names.js";
import { seatOf } from "./board/turning.js";
import { Cards, cardFace } from "./cards.js";
import { Dice, dieFace } from "./dice.js";
import { animate } from "./motion.js";

const amountOf = ({ icon, in_full }) => `${icon} ${in_full}`.trim();

/** The variables of a player, or with null those of the whole game. */
const variablesOf = ({ shown }, name) =>
  shown.filter(({ player, piece, square }) => player === name && piece === null && !square);

/** A panel for each player, above or below the board, on the side where that player sits. */
export class Panels {
  element = h("ul.players", { "aria-label": "Players" });
  #panels = new Map();

  constructor(table, roll) {
    Object.assign(this, { table, roll });
    const teams = teamsOf(table);
    for (const player of teams.length ? teams.flat() : table.players) {
      const [words, dice] = [h("span.words"), new (table.deck ? Cards : Dice)(table, player)];
      const tallies = h("span.details.tallies");
      const element = h("li", colours(player), badge(player), words, dice.element, tallies);
      this.#panels.set(player.name, { player, element, words, dice, tallies });
      this.element.append(element);
    }
  }

  show({ state, mayAct }, board) {
    for (const [name, { element, words, dice, tallies }] of this.#panels) {
      const isCurrent = name === state.turn && !state.in_lobby;
      if (isCurrent) element.setAttribute("aria-current", "true");
      else element.removeAttribute("aria-current");
      element.toggleAttribute("data-mine", state.is_open && state.mine.includes(name));
      const variables = variablesOf(state, name).map(variableNote);
      const hasOwnRow = this.table.player_variables > 1;
      fill(words, wordsOf(state, name, !hasOwnRow && variables));
      fill(tallies, hasOwnRow && variables);
      if (isCurrent && mayAct && state.awaiting === "roll")
        dice.offerRoll(state.prompts.roll, this.roll, state);
      else dice.show(state);
    }
    this.#place(board);
  }

  showAway(players) {
    for (const [name, { element }] of this.#panels) {
      element.toggleAttribute("data-away", players.includes(name));
    }
  }

  lock() {
    this.element.querySelector(".roll")?.setAttribute("aria-disabled", "true");
  }

  tumble(roll, pace) {
    return this.#panels.get(roll.player).dice.tumble(roll, pace);
  }

  /** Neither row has more than half of them. The viewer is below, even if the board cannot turn. */
  #place({ box, viewer }) {
    const seated = [...this.#panels.values()].map((it) => ({
      ...it,
      ...seatOf(it.player, this.table),
    }));
    const most = Math.ceil(seated.length / 2);
    const above = seated.filter(({ y }) => y < box.y + box.height / 2 - 1).length;
    const cut = Math.min(most, Math.max(seated.length - most, above));
    seated.sort((a, b) => Math.round(a.y - b.y) || b.x - a.x);
    const rows = [seated.slice(0, cut), seated.slice(cut)];
    if (rows[0].some(({ player }) => player.name === viewer)) rows.reverse();
    for (const [n, row] of rows.entries()) {
      row.sort((a, b) => a.x - b.x);
      for (const [column, { element }] of row.entries()) {
        const span = Math.floor(12 / row.length);
        element.style.gridArea = `${1 + 2 * n} / ${1 + column * span} / span 1 / span ${span}`;
        element.dataset.abreast = row.length;
      }
    }
  }
}

function wordsOf(state, name, variables) {
  const { place, partners, score, progress, wins } = state.standings[name];
  const details = [
    (place || !score) && h("small", {}, place || progress),
    score && h("small", {}, score),
    variables,
    wins && h("small", {}, wins),
  ];
  return [
    h("strong", {}, nameOf(state, name)),
    partners && h("span.unseen", {}, ` ${partners} `),
    h("span.details", {}, details),
  ];
}

/** A panel has little room, so an icon or the value's name stands for the label. */
function variableNote({ icon, label, amount, name }) {
  const unseen = h("span.unseen", {}, ` ${label}`);
  const words = icon || name ? [icon, unseen] : label;
  return h("small", {}, words, ` ${amount}`);
}

/** The whole game's variables, and what the icons stand for. A wall speaks for itself. */
export function legend(state) {
  const placed = state.shown.filter(
    (it) => !it.is_wall && (it.piece !== null || it.square || (it.player && it.icon)),
  );
  const meaningOf = ({ piece, square, icon, label, sign, title }) =>
    piece !== null || square ? `${sign} = ${title}` : `${icon} = ${label}`;
  const meanings = new Set(placed.map(meaningOf));
  return [...variablesOf(state, null).map(amountOf), ...meanings].map((text) => h("li", {}, text));
}

/** The rounds of dice that decided who begins. */
export function rollOff(table, state) {
  const { throws, first, title } = state.opening;
  const row = (player) => {
    const rolls = throws.filter((event) => event.player === player.name);
    const dice = rolls.map(({ dice, card, round }) => {
      const faces = h(
        "span.dice",
        {},
        card
          ? h("span.pile", {}, cardFace(table.deck.cards[card]))
          : dice.map((n) => h("span.die", {}, dieFace(n, table.dice))),
      );
      const keyframes = [
        { opacity: 0, transform: "scale(.3) rotate(-120deg)" },
        { opacity: 1, transform: "none" },
      ];
      animate(faces, keyframes, 350, { delay: 450 * (round - 1) });
      return faces;
    });
    const look = { ...colours(player), "aria-current": player.name === first && "true" };
    return h("li", look, badge(player), h("strong", {}, nameOf(state, player.name)), dice);
  };
  return h("section.roll-off.card", {}, h("h2", {}, title), h("ul", {}, table.players.map(row)));
}
