// One piece on the board.

import { svg } from "../../dom.js";
import { animate } from "../motion.js";
import { bearing, isSamePlace } from "./geometry.js";
import { iconsOf } from "./variable_icons.js";

export const YARD = 0;
export const RADIUS = 17.5;

const pawn = ({ colour, ink, letter }, rim = "#fff") => svg`
  <g>
    <circle cy="3" r="${RADIUS}" fill="#000" opacity=".28"/>
    <circle r="${RADIUS}" fill="${rim}" stroke="#0005"/>
    <circle r="14" fill="${colour}" stroke="#0004" stroke-width="1.5"/>
    <path d="M-10-6A12 12 0 0 1 2-11.5" fill="none" stroke="#fff7" stroke-width="2" stroke-linecap="round"/>
    <text y="6" font-size="17" font-weight="800" fill="${ink}">${letter}</text>
  </g>`;

/** In a crowd there is no room for a figure, or for a number beside it. */
const counter = ({ colour, ink }, rim = "#fff") => svg`
  <g class="counter">
    <circle r="16" fill="${colour}" stroke="${rim}" stroke-width="2.5"/><text y="6.5" fill="${ink}"/>
  </g>`;

const transform = ({ x, y, scale = 1 }) => `translate(${x}px, ${y}px) scale(${scale})`;

let arrivals = 0;

export class Token {
  #step = YARD;
  #drawPiece;
  #rim;
  #drawnFor; // all that its figure was drawn from, as text
  arrival = 0; // on a point, a piece that came later stands further in
  siblings = []; // its player's other pieces
  carried = []; // its variables that are shown
  wasDropped = false; // by hand on its destination, so that it need not walk there
  place = { x: 0, y: 0, scale: 1 };

  /** `drawPiece` gives a plugin's figure, if there is one; `rim` is the colour of its team. */
  constructor(player, number, drawPiece, rim) {
    Object.assign(this, { player, number, slot: number });
    this.#drawPiece = drawPiece;
    this.#rim = rim;
    this.element = svg`
      <g class="token" data-player="${player.name}">
        <circle class="halo" r="17"/>
        <g class="body"><g class="figure"/>${counter(player, rim)}</g>
        <path class="heading" d="M12-13 32 0 12 13Q17 0 12-13Z"/>
        <g class="height"><circle cx="14" cy="-14" r="9"/><text x="14" y="-9.5"/></g>
        <g class="icons"/>
      </g>`;
  }

  /** Draws its figure, unless nothing has changed. It is given its player's variables. */
  draw({ own, pieces } = { own: {}, pieces: [] }) {
    const { name, colour, ink, letter } = this.player;
    const [number, variables] = [this.number, pieces[this.number] ?? {}];
    const piece = { name, colour, ink, letter, number, variables, playerVariables: own };
    if (JSON.stringify(piece) === this.#drawnFor) return;
    this.#drawnFor = JSON.stringify(piece);
    const [drawn, rim] = [this.#drawPiece(piece), this.#rim];
    const base = drawn && rim ? [svg`<circle r="18" fill="${rim}" stroke="#0006"/>`] : [];
    this.figure = drawn ?? pawn(this.player, rim);
    this.element.querySelector(".figure").replaceChildren(...base, this.figure);
  }

  get step() {
    return this.#step;
  }

  set step(step) {
    if (step !== this.#step) this.arrival = ++arrivals;
    this.#step = step;
  }

  /** False for all but the top piece of a stack. */
  get isShown() {
    return this.element.dataset.height !== "0";
  }

  get canMove() {
    return this.element.classList.contains("can-move");
  }

  /** The room that it takes. */
  get disc() {
    return { ...this.place, r: (RADIUS + 2) * this.place.scale };
  }

  /** The way that it faces, in degrees: to its next square, or from its last. */
  get bearing() {
    const { spots } = this.player;
    if (this.#isOffRoute) return 0;
    const step = this.step + 1 in spots ? this.step : this.step - 1;
    return bearing(this.spot(step), this.spot(step + 1));
  }

  /** The middle of a step's square, or this piece's own place on a point or in the yard. */
  spot(step = this.step) {
    const { slots, spots, piles } = this.player;
    const pile = piles[step] ?? [step === YARD ? slots[this.slot] : spots[step]];
    const before = this.siblings.filter(
      (other) => other.step === step && (step !== this.step || other.arrival < this.arrival),
    );
    const [x, y] = pile[Math.min(before.length, pile.length - 1)];
    return { x, y };
  }

  /** Pieces alike on a square are one stack: the top one shows the height, and the rest have 0. */
  stand({ height, carried, isCounter = false }) {
    const { dataset, classList } = this.element;
    Object.assign(dataset, { height, step: this.step });
    classList.toggle("in-crowd", isCounter);
    this.#part(".height text").textContent = height;
    this.#part(".counter text").textContent = this.player.letter + (height > 1 ? height : "");
    this.#part(".icons").replaceChildren(...(carried.length ? [iconsOf(carried, -14, -14)] : []));
    const isTwoWay = this.#isOnTwoWaySquare();
    classList.toggle("two-way", isTwoWay);
    if (isTwoWay) this.#part(".heading").setAttribute("transform", `rotate(${this.bearing})`);
  }

  /** Takes it out of its stack or crowd, to walk or to fight. */
  stepOut() {
    this.stand({ height: 1, carried: this.carried });
    this.element.classList.remove("two-way");
  }

  /** Moves it on the screen only, in an arc `lift` units high. */
  async glide({ x, y, scale = 1 }, ms = 0, lift = 0) {
    const [from, to] = [this.place, { x, y, scale }];
    if (!ms || transform(from) === transform(to)) {
      this.place = to;
      this.element.style.transform = transform(to);
      return;
    }
    const top = { x: (from.x + x) / 2, y: (from.y + y) / 2 - lift, scale: 1.15 };
    await this.slide(lift ? [top, to] : [to], ms);
  }

  /** Moves it on the screen only, through each of the points. */
  async slide(points, ms) {
    const keyframes = [this.place, ...points].map((point) => ({ transform: transform(point) }));
    this.place = { scale: 1, ...points.at(-1) };
    await animate(this.element, keyframes, ms, { easing: "ease-in-out" });
  }

  /** Draws it under a finger, while its place stays. */
  follow({ x, y }) {
    this.element.style.transform = transform({ x, y, scale: 1.35 });
  }

  shake() {
    const keyframes = [0, -4, 4, -3, 0].map((x) => ({ transform: `translateX(${x}px)` }));
    animate(this.#part(".body"), keyframes, 300);
  }

  /** Off its route, its step is the name of its square. */
  get #isOffRoute() {
    return typeof this.step === "string";
  }

  /** Whether its route comes by here twice, as on the way out and the way home in Pachisi. */
  #isOnTwoWaySquare() {
    const { spots } = this.player;
    if (this.#isOffRoute || this.step <= YARD || !(this.step + 1 in spots)) return false;
    const [x, y] = spots[this.step];
    const visits = Object.entries(spots).filter(
      ([step, spot]) => step > YARD && isSamePlace({ x, y }, { x: spot[0], y: spot[1] }),
    );
    return visits.length > 1;
  }

  /** A plugin's figure may use any class, and comes before some of the token's own parts. */
  #part(selector) {
    return [...this.element.querySelectorAll(selector)].at(-1);
  }
}
