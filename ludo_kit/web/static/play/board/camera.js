// Moves in on some pieces and dims the rest, for an effects script.

import { svg } from "../../dom.js";
import { animate, isMotionReduced } from "../motion.js";

const CLOSE_UP_SQUARES = 4.6;
const MS = 380;

export class Camera {
  element = svg`<g class="camera"/>`;
  #shot = "none";

  constructor(board) {
    this.board = board;
  }

  async closeUp(tokens) {
    for (const token of tokens) token.element.classList.add("in-shot");
    this.element.classList.add("close-up");
    this.board.lift(...tokens);
    const { box, unit } = this.board;
    const extent = (axis) =>
      [Math.min, Math.max].map((end) => end(...tokens.map((token) => token.place[axis])));
    const [[left, right], [top, bottom]] = [extent("x"), extent("y")];
    const across = Math.max(right - left, bottom - top) + (CLOSE_UP_SQUARES - 1) * unit;
    const zoom = Math.max(1, Math.min(box.width, box.height) / across);
    const x = box.x + box.width / 2 - (zoom * (left + right)) / 2;
    const y = box.y + box.height / 2 - zoom * ((top + bottom) / 2 - unit / 3);
    await this.#film(isMotionReduced() ? "none" : `translate(${x}px, ${y}px) scale(${zoom})`);
  }

  async wideShot() {
    if (!this.element.classList.contains("close-up")) return;
    this.element.classList.remove("close-up");
    for (const token of this.board.tokens) token.element.classList.remove("in-shot");
    await this.#film("none");
  }

  async #film(shot) {
    const keyframes = [{ transform: this.#shot }, { transform: shot }];
    this.#shot = shot;
    await animate(this.element, keyframes, MS, { easing: "ease-in-out" });
  }
}
