// Each side's chance of winning through a game, as bands that add up to the full height.

import { h, svg } from "../dom.js";
import { playerOf } from "../names.js";

const SNAP_PX = 8; // a tap so near to a moment goes to it

export class Curve {
  #cursor = h("i.cursor", { hidden: true });

  /** `onpick` is given the number of the action that was tapped. */
  constructor(table, { curves, moments }, onpick) {
    this.last = Math.max(1, curves[0].chances.length - 1);
    let below = curves[0].chances.map(() => 0);
    const bands = curves.map(({ side, chances }) => {
      const above = chances.map((chance, n) => below[n] + chance);
      const points = (heights) => heights.map((height, n) => `${n},${height.toFixed(3)}`);
      const outline = [...points(below), ...points(above).reverse()].join(" ");
      below = above;
      return svg`<polygon points="${outline}" fill="${playerOf(table, side[0]).colour}"/>`;
    });
    const picture = svg`
      <svg viewBox="0 0 ${this.last} 1" preserveAspectRatio="none" role="img"
        aria-label="Each side's chance of winning, from the first action to the last">${bands}</svg>`;
    const pins = moments.map(({ number, kind }) =>
      h("i.pin", { "--at": this.#share(number), "data-kind": kind }),
    );
    const onclick = ({ clientX }) => {
      const { left, width } = picture.getBoundingClientRect();
      const away = (number) => Math.abs(left + this.#share(number) * width - clientX);
      const [nearest] = moments.map(({ number }) => number).sort((a, b) => away(a) - away(b));
      const tapped = Math.round(((clientX - left) / width) * this.last);
      onpick(nearest && away(nearest) < SNAP_PX ? nearest : Math.max(1, tapped));
    };
    this.element = h("div.curve", { onclick }, picture, pins, this.#cursor);
  }

  pointAt(number) {
    this.#cursor.hidden = false;
    this.#cursor.style.setProperty("--at", this.#share(number));
  }

  #share(number) {
    return Math.min(1, number / this.last);
  }
}
