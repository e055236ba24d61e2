// Tries the draft from any position. The `scene` is an example without its expectations.

import { post } from "../../api.js";
import { fill, h } from "../../dom.js";
import { oneAtATime } from "../one_at_a_time.js";
import { refill, withCode } from "../parts.js";
import { allowPlacing } from "./dragging.js";
import { firstHands, withHand } from "./hands.js";
import { outcome } from "./outcome.js";
import { diceControls, setupControls } from "./scene_controls.js";
import { Frame, sketch, stepLabels } from "./sketch.js";

export class TryPanel {
  #trouble = h("p.refusal", { role: "alert" });
  #dice = h("div.rolling");
  #frame = new Frame();
  #outcome = h("div.outcome", { "aria-live": "polite" });
  #setup = h("div.form");
  #ask = oneAtATime(() => this.#play());
  #settled = 0; // how many actions another pick of the dice leaves alone

  constructor(editor) {
    this.editor = editor;
    const setup = h("details", {}, h("summary", {}, "Players, steps and variables"), this.#setup);
    const side = h("div.beside-board", {}, this.#outcome, setup);
    this.body = h("div.trying", {}, this.#dice, this.#frame.element, side);
    this.element = [this.#trouble, this.body];
  }

  show({ faults, board, setups, seated, dice }) {
    this.isValid = !faults.length;
    const layout =
      this.isValid && JSON.stringify([board.home, setups, seated, dice.copies, dice.hand_size]);
    if (layout && (layout !== this.layout || this.#isOffTheBoard(board))) {
      this.layout = layout;
      this.scene = this.#firstScene();
    }
    if (this.editor.tabs.shown === "try") this.opened();
  }

  opened() {
    this.body.inert = !this.isValid;
    if (this.isValid) this.#ask();
    else fill(this.#trouble, this.isValid === false && "Fix the errors, and then try it here.");
  }

  /** Shows an example. */
  load(scene) {
    this.#settled = 0;
    this.scene = { play: [], ...scene };
    this.editor.tabs.show("try");
  }

  act(action) {
    this.change({ play: [...this.#played, action] });
  }

  roll(faces) {
    const verb = this.view.dice.copies ? "draw" : "roll";
    const earlier = this.openRoll ? this.#played.slice(0, -1) : this.#played;
    this.change({ play: [...earlier, `${verb} ${faces.join(" ")}`] });
  }

  back() {
    this.change({ play: this.#played.slice(0, -1) });
  }

  /** Keeps the last roll, so that the next pick of the dice follows it. */
  rollOn() {
    this.#settled = this.#played.length;
    this.#draw();
  }

  reset() {
    this.scene = this.#firstScene();
    this.change({});
  }

  /** The roll that another pick of the dice would replace, if any. */
  get openRoll() {
    const last = this.#played.slice(this.#settled).at(-1);
    if (this.view.dice.copies) return /^(roll|draw)\s/i.test(last) ? this.view.latest_roll : null;
    const faces = last
      ?.match(/^roll\s+(.*)/i)?.[1]
      .split(/\s+/)
      .map(Number);
    return faces?.some(Number.isNaN) ? this.view.latest_roll : faces; // as written by their names
  }

  get #played() {
    return this.scene.play.slice(0, this.view.scene === this.scene ? this.view.played : undefined);
  }

  /** A branch that a piece stood on may have gone. */
  #isOffTheBoard({ squares }) {
    const steps = Object.values(this.view?.start.position ?? {}).flat();
    return steps.some((step) => typeof step === "string" && !(step in squares));
  }

  #firstScene() {
    const { seated, setups, dice, opening_card } = this.editor.known;
    const position = Object.fromEntries(seated.map((name) => [name, setups[name]]));
    const hands = dice.hand_size ? firstHands(dice, seated, opening_card) : undefined;
    return { position, hands, play: [] };
  }

  change(changes) {
    this.scene = { ...this.scene, ...changes };
    this.#settled = Math.min(this.#settled, this.scene.play.length);
    this.#ask();
  }

  async #play() {
    const { scene } = this;
    this.body.ariaBusy = "true";
    try {
      const view = await post(["draft", "try"], { draft: this.editor.code.text, scene });
      await this.editor.released();
      if (scene !== this.scene) return;
      this.view = { ...view, scene };
      fill(this.#trouble, withCode(view.trouble));
      this.#draw();
    } catch (error) {
      const again = h("button.link", { onclick: () => this.reset() }, "Start again");
      fill(this.#trouble, withCode(error.message), " ", again);
      if (this.view && scene === this.scene) this.scene = this.view.scene;
    }
    this.body.ariaBusy = "false";
  }

  #draw() {
    const { view } = this;
    const { board } = this.editor.known;
    const next = view.dice.hand_size && this.#isAtStart ? null : view.turn;
    const roller = this.openRoll ? view.roll.player : (next ?? view.start.turn);
    const arrows = view.moves.filter(({ count }) => count !== 0);
    // A square that a choice is about shows its name, as the choice does.
    const squares = view.moves.map(({ square }) => square).filter((it) => it in board.squares);
    const picture = sketch(board, {
      labels: squares.length
        ? Object.fromEntries(squares.map((it) => [it, it]))
        : stepLabels(board, roller),
      pieces: view.pieces,
      arrows,
    });
    allowPlacing(picture, board, (player, piece, step) =>
      this.rearrange({ ...view.pieces, [player]: view.pieces[player].with(piece, step) }),
    );
    this.#frame.show(picture);
    refill(this.#dice, diceControls(this, roller));
    refill(this.#outcome, outcome(this, view));
    refill(this.#setup, setupControls(this, this.editor.known));
  }

  /** Whether nothing but a first roll or card has been played. */
  get #isAtStart() {
    const { pieces, start } = this.view;
    const isUnmoved = JSON.stringify(pieces) === JSON.stringify(start.position);
    return isUnmoved && this.#played.length <= 1 && !this.#settled;
  }

  /** The hands that a change starts from. */
  get hands() {
    return this.#isAtStart ? this.view.start.hands : this.view.hands;
  }

  giveHand(player, cards) {
    const hands = withHand(this.hands, player, cards, this.view.dice.copies);
    this.rearrange(this.view.pieces, { hands, deals: undefined, stock: undefined, play: [] });
  }

  /** What has been played becomes the start. A first roll stays, to be seen in the new position. */
  rearrange(position, more = {}) {
    const { pieces, start, state, turn } = this.view;
    const isFirstRoll = this.#isAtStart;
    const first = isFirstRoll ? start.turn : turn;
    const kept = Object.entries((isFirstRoll ? this.scene.state : this.#lasting(state)) ?? {});
    const isOfAbsent = (name) => name in pieces && !(name in position);
    this.change({
      position,
      turn: first in position ? first : Object.keys(position)[0],
      state: Object.fromEntries(kept.filter(([name]) => !isOfAbsent(name.split(".")[0]))),
      play: isFirstRoll ? this.#played : [],
      ...(this.view.dice.hand_size && this.#cardsFor(position)),
      ...more,
    });
  }

  /** An example's own `deals` and `stock` last only while its players and its start do. */
  #cardsFor(position) {
    const players = Object.keys(position);
    if (this.#isAtStart && `${players}` === `${Object.keys(this.hands)}`) return {};
    const hands = Object.fromEntries(players.map((name) => [name, this.hands[name] ?? []]));
    return { hands, deals: undefined, stock: undefined };
  }

  /** The variables that play has changed, or that the scene had set. */
  #lasting(state) {
    const isChanged = ([name, value]) => value !== (this.view.variables[name] ?? 0);
    const changed = Object.entries(state).filter(isChanged);
    const ofGame = changed.filter(([name]) => !name.startsWith("turn."));
    return { ...this.scene.state, ...Object.fromEntries(ofGame) };
  }
}
