// The board: its background, the pieces, and where the legal moves lead.

import { drawing, svg } from "../dom.js";
import { groups } from "../groups.js";
import { playerOf } from "../names.js";
import { Background, outlined, rimOf } from "./board/background.js";
import { Camera } from "./board/camera.js";
import { coveredMarksAt } from "./board/covered_marks.js";
import { Destinations } from "./board/destinations.js";
import { isSamePlace } from "./board/geometry.js";
import { OfferedSquares } from "./board/offered_squares.js";
import { arrange } from "./board/shared_square.js";
import { Token, YARD } from "./board/token.js";
import { bestTurn, turnPlaces } from "./board/turning.js";
import { iconsOf, ofPiece, wallAt } from "./board/variable_icons.js";
import { isKind } from "./events.js";
import { isChoice, isFor } from "./moves.js";

const PHONE_PX = 340; // its width until it is on the page
const FIGURE_PX = 26; // in less room than this, a plain counter stands for a figure

export class Board {
  #trays = svg`<g class="trays" aria-hidden="true"/>`;
  #enlarged = []; // each shared `square` that has grown into a `tray`
  #lastMove = svg`<g class="last-move" aria-hidden="true"/>`;
  #way = new DOMMatrix(); // how it is turned
  viewer; // the player whom it is turned for
  #walls = svg`<g class="walls" aria-hidden="true"/>`;
  #pieces = svg`<g/>`;
  #coveredMarks = svg`<g class="covered-marks" aria-hidden="true"/>`;
  #icons = svg`<g class="icons" aria-hidden="true"/>`;
  #iconDiscs = []; // the room that the icons take
  #coveredMarkDiscs = [];
  effects = svg`<g class="effects" aria-hidden="true"/>`;
  pixel = 1; // the board's units in one pixel of the screen

  constructor(table, drawPiece) {
    Object.assign(this, { table, unit: table.unit, element: drawing(table.board) });
    this.element.setAttribute("role", "group");
    this.element.removeAttribute("width");
    this.element.removeAttribute("font-family");
    if (this.element.matches(".own-colours")) {
      this.element.style.background = this.element.querySelector(".paper").getAttribute("fill");
    }
    this.background = new Background(table, [...this.element.childNodes]);
    this.destinations = new Destinations(this);
    this.squares = new OfferedSquares(this);
    this.camera = new Camera(this);
    const under = [
      this.background.element,
      this.#lastMove,
      this.#walls,
      this.#trays,
      this.destinations.under,
    ];
    const over = [
      this.#coveredMarks,
      this.#icons,
      this.squares.element,
      this.destinations.over,
      this.effects,
    ];
    this.camera.element.append(...under, this.#pieces, ...over);
    this.element.append(this.camera.element);
    this.tokens = table.players.flatMap((player) => {
      const [rim] = rimOf(table, player) ?? [];
      const own = player.slots.map((_, n) => new Token(player, n, drawPiece, rim));
      for (const token of own) token.siblings = own.filter((other) => other !== token);
      return own;
    });
    this.#pieces.append(...this.tokens.map((token) => token.element));
  }

  get box() {
    return this.element.viewBox.baseVal;
  }

  /** The discs that should not be covered. */
  get taken() {
    const pieces = this.tokens.filter((token) => token.isShown).map((token) => token.disc);
    return [...pieces, ...this.#iconDiscs, ...this.#coveredMarkDiscs];
  }

  /** The squares as discs, which it is better to leave uncovered. */
  get track() {
    return this.background.squares.map(({ x, y }) => ({ x, y, r: this.unit / 2, weight: 0.06 }));
  }

  token(player, number) {
    return this.tokens.find((token) => token.player.name === player && token.number === number);
  }

  /** The square at a place, or the tray that it has grown into. */
  outlineAt(place) {
    const { tray } = this.#enlarged.find(({ square }) => isSamePlace(square, place)) ?? {};
    const angle = this.background.squareAt(place)?.angle ?? 0;
    const { unit, has_holes: isRound } = this.table;
    return tray ?? { x: place.x, y: place.y, angle, length: unit, width: unit, isRound };
  }

  /** Puts every piece where the server says that it is, and an icon on whatever has a variable. */
  show(state, ms = 0) {
    this.state = state;
    if (this.#turnFor(state)) ms = 0;
    this.pixel = this.box.width / (this.element.getBoundingClientRect().width || PHONE_PX);
    for (const token of this.tokens) {
      token.step = state.pieces[token.player.name][token.number];
      token.carried = ofPiece(state.shown, token.player.name, token.number);
      token.draw(state.variables[token.player.name]);
    }
    const walls = state.shown.filter((it) => it.is_wall).map((it) => this.table.squares[it.square]);
    this.#walls.replaceChildren(...walls.map(([x, y]) => wallAt(this.table, x, y)));
    const onSquares = groups(
      state.shown.filter(({ square, is_wall, value }) => square && !(is_wall && value === 1)),
      ({ square }) => square,
    );
    this.#iconDiscs = onSquares.map(([{ square }]) => {
      const [x, y] = this.table.squares[square];
      return { x: x + 11, y: y + 11, r: 11 };
    });
    const icons = this.#iconDiscs.map(({ x, y }, n) => iconsOf(onSquares[n], x, y));
    this.#icons.replaceChildren(...icons);
    this.background.showPlates(state, this);
    this.background.showNumbers(state);
    this.settle(ms);
    this.#markLastMove();
  }

  /** How large crowds and numbers must be drawn depends on its size on the screen. */
  refit() {
    this.show(this.state);
    this.destinations.refit();
  }

  /** Stacks the pieces that are alike, and sets stacks that share a square side by side. */
  settle(ms, except = []) {
    const standing = this.tokens.filter((token) => !except.includes(token));
    const squares = groups(standing, (token) => JSON.stringify(token.spot())).map((here) =>
      groups(here, (token) => `${token.player.name} ${token.step}`),
    );
    const rooms = squares.map(([[token]]) => [{ ...token.spot(), r: this.unit / 2 - 2 }]);
    this.#enlarged = [];
    for (const [n, stacks] of squares.entries()) {
      const places = this.#placesFor(stacks, rooms.filter((_, other) => other !== n).flat());
      if (stacks.length > 1) rooms[n] = places;
      for (const [at, stack] of stacks.entries()) {
        this.#stand(stack, places[at], stacks.length, standing, ms);
      }
    }
    this.#trays.replaceChildren(...this.#enlarged.map(({ tray }) => outlined(tray)));
    const covered = squares.map(([[token]]) => token.spot());
    const taken = [...standing.map((token) => token.disc), ...this.#iconDiscs];
    this.#coveredMarkDiscs = coveredMarksAt(covered, taken, this);
    this.#coveredMarks.replaceChildren(...this.#coveredMarkDiscs.map(({ element }) => element));
    if (!except.length) this.#sortByDepth();
  }

  /** Takes pieces out of their stacks and in front of the others, to walk or to fight. */
  lift(...tokens) {
    for (const token of tokens) {
      token.stepOut();
      this.#pieces.append(token.element);
    }
  }

  /** Pieces that are alike give one move. This lets the one that was tapped be the one to go. */
  exchange(tapped, number) {
    const mover = this.token(tapped.player.name, number);
    [tapped.number, mover.number] = [mover.number, tapped.number];
    [tapped.carried, mover.carried] = [mover.carried, tapped.carried];
  }

  /** Rings the pieces that can make those moves, and marks where the `marked` ones lead. */
  offer(player, moves, marked = moves, isNumbered = false) {
    this.element.classList.toggle("offering", moves.length > 0);
    for (const token of this.tokens) {
      const canMove = moves.some((move) => isFor(move, token));
      const isOwn = canMove || token.player.name === player;
      token.element.classList.toggle("can-move", canMove);
      token.element.classList.remove("selected");
      token.element.setAttribute("role", isOwn ? "button" : "img");
      // Setting it, even to the same value, makes Chromium work out the styles at once.
      const tabindex = isOwn ? "0" : "-1";
      if (token.element.getAttribute("tabindex") !== tabindex) {
        token.element.setAttribute("tabindex", tabindex);
      }
    }
    this.element.classList.remove("selecting");
    this.destinations.show(marked, isNumbered);
    this.squares.show(moves.filter((move) => move.square));
  }

  /** Shows everywhere that one piece can go. */
  select(token, moves) {
    this.element.classList.add("selecting");
    token.element.classList.add("selected");
    this.destinations.show(moves);
  }

  /** Draws the eye to one of the moves, or to none. */
  highlight(move) {
    this.destinations.highlight(move);
    this.squares.highlight(move);
  }

  /** A device that people pass round belongs to none of them. True if the board has turned. */
  #turnFor({ mine, is_open }) {
    const viewer = (is_open || mine.length === 1) && mine[0];
    if (!viewer || viewer === this.viewer) return false;
    this.viewer = viewer;
    if (!this.background.canTurn) return false;
    const player = playerOf(this.table, viewer);
    const way = bestTurn(this.table, player, this.box);
    turnPlaces(this.table, way);
    this.#way = way.multiply(this.#way);
    this.background.turn(this.#way);
    return true;
  }

  /** Where each piece that moved with the latest roll to be played came from, and where it went. */
  #markLastMove() {
    const events = this.state.log;
    const upToLast = events.slice(0, events.findLastIndex((it) => it.table_steps) + 1);
    const moves = upToLast.slice(upToLast.findLastIndex((it) => isKind(it, "roll")) + 1);
    const marks = moves
      .filter((it) => it.table_steps)
      .flatMap(({ player, piece, origin, target }) => {
        const token = this.token(player, piece);
        const [from, to] = [origin, target].map((step) => token.spot(step));
        return [from, to].map(
          ({ x, y }, n) => svg`
        <circle class="${n ? "to" : "from"}" cx="${x}" cy="${y}" r="${n ? 23 : 13}"
          color="${token.player.colour}"/>`,
        );
      });
    this.#lastMove.replaceChildren(...marks);
  }

  #placesFor(stacks, taken) {
    const [[first]] = stacks;
    const spot = first.spot();
    if (first.step === YARD) return stacks.map(() => ({ ...spot, scale: this.#yardScale(first) }));
    if (stacks.length === 1) return [spot];
    const turned = this.background.squareAt(spot)?.angle ?? 0;
    const angle = turned + ((90 * Math.round((first.bearing - turned) / 90) + 720) % 180);
    const crowd = arrange(
      stacks.length,
      { ...spot, angle },
      [...taken, ...this.track, ...this.#targetsBeside(spot)],
      this,
    );
    if (crowd.tray) this.#enlarged.push({ square: spot, tray: crowd.tray });
    return crowd.places;
  }

  #targetsBeside(spot) {
    const walks = this.state.moves.filter((move) => !isChoice(move));
    const places = walks.map((move) => this.token(move.player, move.piece).spot(move.target));
    const others = places.filter((place) => !isSamePlace(place, spot));
    return others.map((place) => ({ ...place, r: this.unit / 2, weight: 0.4 }));
  }

  #stand(stack, place, stacks, standing, ms) {
    const [{ player, step }] = stack;
    const carried = stack.flatMap((token) => token.carried);
    // The last piece on a full point tells how many the whole point holds.
    const alike = standing.filter((token) => token.player === player && token.step === step);
    const height = stack.length > 1 ? alike.length : 1;
    const isCounter = stacks > 2 || (stacks > 1 && (2 * place.r) / this.pixel < FIGURE_PX);
    for (const token of stack) {
      token.stand({ height: token === stack[0] ? height : 0, carried, isCounter });
      token.element.classList.toggle("on-left", place.x < token.spot().x - 1);
      token.element.setAttribute(
        "aria-label",
        this.state.standings[player.name].pieces[token.number],
      );
      token.glide(place, ms);
    }
  }

  #yardScale({ player }) {
    const [first, second] = player.slots;
    const pitch = second ? Math.hypot(second[0] - first[0], second[1] - first[1]) : this.unit;
    return Math.min(1.3, pitch / this.unit) || 1; // on a bar, all the slots are one
  }

  /** A figure may be taller than its square, so the lower one stands in front. */
  #sortByDepth() {
    const sorted = [...this.tokens].sort((a, b) => a.place.y - b.place.y);
    sorted.forEach(({ element }, n) => {
      const holder = this.#pieces.children[n];
      if (holder !== element) this.#pieces.insertBefore(element, holder);
    });
  }
}
