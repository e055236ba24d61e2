// The dice in the dock, and the counts that wait to be played.

import { colours, fill, h, svg } from "../dom.js";
import { animate, isCalm, wait } from "./motion.js";
import { playerOf } from "./names.js";

const CORNERS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];
const PIPS = [
  [],
  [[0, 0]],
  CORNERS.slice(0, 2),
  [...CORNERS.slice(0, 2), [0, 0]],
  CORNERS,
  [...CORNERS, [0, 0]],
  [...CORNERS, [-1, 0], [1, 0]],
];

/** Pips up to six, and a numeral for any other set of faces. */
export function dieFace(value, faces) {
  const hasPips = faces.every((face) => 1 <= face && face <= 6) && value in PIPS;
  const size = Math.min(28, 62 / String(value).length);
  const marks = hasPips
    ? PIPS[value].map(([x, y]) => svg`<circle cx="${x * 11}" cy="${y * 11}" r="4.4"/>`)
    : svg`<text y="${size * 0.36}" font-size="${size}">${value}</text>`;
  return svg`
    <svg class="face" viewBox="-24 -24 48 48" role="img" aria-label="${value}">
      <rect x="-23" y="-23" width="46" height="46" rx="11"/>${marks}
    </svg>`;
}

const TUMBLE = ["rotate(-300deg) scale(.6)", "rotate(-90deg) scale(1.2)", "rotate(0) scale(1)"].map(
  (transform) => ({ transform }),
);

export class Dice {
  element = h("div.dice");

  constructor(table, onPick) {
    Object.assign(this, { table, onPick });
  }

  /** The dice as they fell, then any count that is no die: their total, or a bonus. */
  show({ roll, counts, moves }, picked) {
    if (!roll) return void fill(this.element);
    const waiting = [...counts];
    const take = (value) => waiting.includes(value) && waiting.splice(waiting.indexOf(value), 1);
    const canPick = picked !== null && new Set(counts).size > 1;
    const holder = (value, isWaiting, face) => {
      const look = { ...colours(playerOf(this.table, roll.player)), "data-spent": !isWaiting };
      if (!canPick || !isWaiting) return h("span.die", look, face);
      const button = {
        "aria-label": `Use the ${value}`,
        "aria-pressed": String(value === picked),
        "data-spent": !moves.some((move) => move.count === value),
        onclick: () => this.onPick(value),
      };
      return h("button.die", { ...look, ...button }, face);
    };
    const { faces } = this.table.dice;
    const dice = roll.dice.map((value) => holder(value, take(value), dieFace(value, faces)));
    const others = waiting.map((value) => holder(value, true, h("span.count", {}, value)));
    fill(this.element, dice, others);
  }

  async tumble({ player, dice }) {
    const { faces } = this.table.dice;
    const holders = dice.map(() => h("span.die", colours(playerOf(this.table, player))));
    const land = (values) => {
      for (const [n, die] of holders.entries()) fill(die, dieFace(values[n], faces));
    };
    fill(this.element, holders);
    for (const die of holders) animate(die, TUMBLE, 420);
    for (let frame = 0; frame < 4 && !isCalm(); frame++) {
      land(dice.map(() => faces[Math.floor(Math.random() * faces.length)]));
      await wait(80);
    }
    land(dice);
    await wait(isCalm() ? 500 : 220);
  }
}
