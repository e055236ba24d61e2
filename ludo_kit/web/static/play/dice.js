// The dice in a player's panel, and the counts that wait to be played.

import { fill, h, svg } from "../dom.js";
import { isKind } from "./events.js";
import { animate, isMotionReduced, wait } from "./motion.js";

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

/** A face's name, if it has one, or else its number. */
export const faceName = (value, { faces, names }) => names[faces.indexOf(value)] ?? String(value);

const written = (text, y, largest) => {
  const size = Math.min(largest, 62 / [...text].length);
  return svg`<text y="${y + size * 0.36}" font-size="${size}">${text}</text>`;
};

/** Pips up to six, and a numeral for any other set of faces. A face's name stands over its number. */
export function dieFace(value, dice) {
  const name = faceName(value, dice);
  const hasPips = dice.faces.every((face) => 1 <= face && face <= 6) && value in PIPS;
  const numeral = String(value).replace("-", "−");
  let marks = written(numeral, 0, 28);
  if (dice.names.length) marks = [written(name, -9, 17), written(numeral, 10, 19)];
  else if (hasPips) {
    marks = PIPS[value].map(([x, y]) => svg`<circle cx="${x * 11}" cy="${y * 11}" r="4.4"/>`);
  }
  return svg`
    <svg class="face" viewBox="-24 -24 48 48" role="img" aria-label="${name}">
      <rect x="-23" y="-23" width="46" height="46" rx="11"/>${marks}
    </svg>`;
}

const TUMBLE = ["rotate(-300deg) scale(.6)", "rotate(-90deg) scale(1.2)", "rotate(0) scale(1)"].map(
  (transform) => ({ transform }),
);

/** The dice in one player's panel. */
export class Dice {
  element = h("span.dice");

  constructor(table, player) {
    Object.assign(this, { table, player });
  }

  /** The dice as they last fell, then any count that is no die: their total, or a bonus. */
  show({ log, counts, roll }) {
    const { name } = this.player;
    const latest = log.findLast((event) => isKind(event, "roll") && event.player === name);
    const waiting = roll?.player === name ? [...counts] : [];
    const take = (value) => waiting.includes(value) && waiting.splice(waiting.indexOf(value), 1);
    const dice = (latest?.dice ?? []).map((value) =>
      h("span.die", { "data-spent": !take(value) }, dieFace(value, this.table.dice)),
    );
    fill(
      this.element,
      dice,
      waiting.map((value) => h("span.die", {}, h("span.count", {}, value))),
    );
  }

  offerRoll(label, onclick) {
    const { dice } = this.table;
    const face = () => h("span.die", { "aria-hidden": "true" }, dieFace(dice.faces.at(-1), dice));
    const look = { onclick, "aria-label": label, title: label };
    fill(this.element, h("button.roll", look, Array.from({ length: dice.count }, face)));
  }

  async tumble({ dice }, pace) {
    const { faces } = this.table.dice;
    const holders = dice.map(() => h("span.die"));
    const land = (values) => {
      for (const [n, die] of holders.entries()) fill(die, dieFace(values[n], this.table.dice));
    };
    fill(this.element, holders);
    for (const die of holders) animate(die, TUMBLE, 420 * pace);
    for (let frame = 0; frame < 4 && !isMotionReduced(); frame++) {
      land(dice.map(() => faces[Math.floor(Math.random() * faces.length)]));
      await wait(80 * pace);
    }
    land(dice);
    await wait((isMotionReduced() ? 500 : 220) * pace);
  }
}
