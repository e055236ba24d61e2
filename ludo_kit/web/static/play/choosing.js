// Choosing a move. A tap on a piece plays its one move, or selects it and shows where it can go.

import { recall } from "../storage.js";
import { isSamePlace } from "./board/geometry.js";
import {
  byAnswer,
  byButton,
  hasKey,
  isChoice,
  isFor,
  movesOf,
  numbered,
  walksOf,
  withKeys,
} from "./moves.js";
import { turnNotes } from "./turn_notes.js";

const HIGHEST_KEY = 9;
const DROP_MS = 120;

/** The moves that have a button to themselves, and so a number on the board. */
const alone = (buttons) => buttons.filter((moves) => moves.length === 1).flat();

export class Choosing {
  #version; // of the state whose moves are offered
  #selected = null; // the piece whose destinations are shown
  #asked = null; // the moves that the player is asked to choose between
  #usesKeys = false;

  constructor(client, board, turnBox, hand) {
    Object.assign(this, { client, board, turnBox, hand });
  }

  /** Offers the moves of the client's state. News that is no move, such as a name, undoes no pick. */
  begin() {
    const isSame = this.#version === this.client.state.version && this.client.mayAct;
    const [asked, selected, picked] = [this.#asked, this.#selected, this.turnBox.picked];
    this.#version = this.client.state.version;
    this.hand.follow(this.client.state);
    this.#offer();
    if (isSame && selected) this.#select(selected);
    if (isSame && asked) this.ask(asked);
    if (isSame && picked) this.turnBox.pickerOf(picked)?.pick(picked);
  }

  /** Offers nothing until the next `begin`. */
  end() {
    this.#asked = this.#selected = null;
    this.turnBox.lock();
    this.hand.lock();
    this.board.offer(null, []);
  }

  /** Someone who plays by keyboard needs to see the buttons and their numbers. */
  showButtons() {
    if (this.#usesKeys) return;
    this.#usesKeys = true;
    if (!this.client.isBusy) this.begin();
  }

  /** Is called once a card has been picked or put back. */
  offerAnew() {
    if (!this.client.isBusy) this.#offer();
  }

  /** Where no move has a number, the number picks a card of the hand. */
  playNumber(number) {
    const { hand } = this;
    const picksCard = hand.offered.hand && (!this.#moves.length || hand.onlyMove?.card);
    if (picksCard) return hand.pick(number - 1);
    if (!this.#hasButtons && !this.#asked && this.#walks.length) return this.showButtons();
    const move = (this.#asked ?? this.#moves).find((move) => move.key === number);
    if (move && hasKey(move)) this.client.play(move);
  }

  ask(moves, note = "") {
    if (this.client.isBusy) return;
    this.#selected = null;
    const keepsKeys = this.#hasButtons && moves.every(({ key }) => key <= HIGHEST_KEY);
    this.#asked = keepsKeys ? moves : withKeys(moves);
    this.turnBox.ask(this.#asked);
    this.turnBox.note(note);
    this.board.offer(this.client.state.turn, this.#asked, alone(byAnswer(this.#asked)), true);
    this.turnBox.focus();
  }

  cancel() {
    if ((this.#asked || this.#selected) && !this.client.isBusy) this.#offer();
  }

  /** Puts down what was picked last: a piece, or else a card. */
  goBack() {
    if (this.#asked || this.#selected) this.cancel();
    else if (this.hand.card) this.hand.pick(null);
  }

  /** Shows a hint: its move, or a card and the move to make with it. */
  recommend({ move: first, next, reason }) {
    const move = next ?? first;
    this.hand.raise(first.card);
    this.#offer();
    if (move.card && this.hand.onlyMove) return this.turnBox.note(reason);
    const sharing = (buttons) => buttons.find((some) => some.some((it) => it.index === move.index));
    let shared = sharing(byButton(this.#moves));
    while (shared.length > 1 && !this.turnBox.pickerOf(move)) {
      this.ask(shared);
      shared = sharing(byAnswer(this.#asked));
    }
    if (!this.#asked && !this.#hasButtons && !isChoice(move)) this.board.destinations.show([move]);
    this.turnBox.pickerOf(move)?.pick(move);
    this.turnBox.note(reason);
    this.turnBox.recommend(move);
    this.board.highlight(move);
  }

  /** `things` are what is under the finger or close to it, the nearest first. */
  tap(things) {
    if (this.client.isBusy) return;
    const label = things.find((it) => it.isLabel && it.isUnder);
    if (label) return this.#play(label.move);
    const isOwn = ({ token }) =>
      token &&
      (token.canMove ||
        (token.player.name === this.client.state.turn && token.step !== this.board.table.home));
    const under = things.filter(({ isUnder }) => isUnder);
    const live = things.filter((it) => !it.token || it.token.canMove);
    // A square may hold one piece and be where another would go. A selected piece goes there;
    // with none selected, the tap is for the piece that stands there.
    const thing =
      under.find((it) => it.square) ??
      (this.#selected && under.find((it) => it.move)) ??
      under.find(({ token }) => token?.canMove) ??
      under.find(isOwn) ??
      live[0] ??
      things[0];
    if (!thing) this.cancel();
    else if (thing.square) this.#pickSquare(thing.square);
    else if (thing.move) this.#goTo(thing.move);
    else this.#touch(thing.token);
  }

  /** A key on a piece cannot go on to a square, so several moves are asked about. */
  press(token) {
    if (this.client.isBusy) return;
    const walks = movesOf(token, this.#walks);
    if (walks.length > 1) this.ask(walks);
    else this.#touch(token);
  }

  pickUp(token) {
    if (this.client.isBusy || !movesOf(token, this.#walks).length) return false;
    this.#select(token);
    this.board.lift(token);
    return true;
  }

  /** A piece that is dropped anywhere but on a destination goes back, and stays selected. */
  drop(things, token, point) {
    const thing = this.#selected === token && things.find(({ move }) => move);
    const isBack = things[0]?.token === token && things[0].isUnder;
    if (thing && !isBack && this.#endingAlike(thing.move).length === 1) {
      token.glide(point);
      token.wasDropped = true;
    } else if (!this.client.isBusy) this.board.settle(DROP_MS);
    if (thing && !isBack) this.#goTo(thing.move);
  }

  #touch(token) {
    const answers = movesOf(token, this.#answers);
    if (this.#asked && !answers.length) return this.cancel();
    const moves = answers.length ? answers : movesOf(token, this.#walks);
    if (this.#selected && moves.length && this.#selected.step === token.step) return this.cancel();
    if (moves.length === 1) return this.#play(moves[0], token);
    if (answers.length) return this.ask(answers);
    if (moves.length) return this.#select(token);
    this.cancel();
    token.shake();
    this.turnBox.note(this.hand.offered.prompts.pieces[token.player.name][token.step]);
  }

  #goTo(move) {
    const moves = this.#endingAlike(move);
    if (moves.length > 1) this.ask(moves);
    else this.#play(move);
  }

  /** The marked moves that end on the same place as this one. */
  #endingAlike(move) {
    const { shown } = this.board.destinations;
    const { place } = shown.find((mark) => mark.move.index === move.index);
    return shown.filter((mark) => isSamePlace(mark.place, place)).map((mark) => mark.move);
  }

  /** Among many squares a finger may slip, so the first tap only picks. */
  #pickSquare(square) {
    const moves = this.#answers.filter((move) => move.square === square);
    if (moves.length > 1) return this.ask(moves);
    const picker = this.turnBox.pickerOf(moves[0]);
    if (picker && picker.picked?.index !== moves[0].index) picker.pick(moves[0]);
    else this.#play(moves[0]);
  }

  #play(move, token = this.#selected) {
    if (token && isFor(move, token)) this.board.exchange(token, move.piece);
    this.client.play(move);
  }

  #select(token) {
    this.#offer();
    this.#selected = token;
    this.board.select(token, movesOf(token, this.#walks));
    this.turnBox.askWhere();
  }

  get #moves() {
    return this.client.mayAct ? numbered(this.hand.offered) : [];
  }

  get #walks() {
    return this.client.mayAct ? walksOf(this.hand.offered, this.#moves) : [];
  }

  /** A tap on a piece is for walking it, so it makes a choice only in answer to a question. */
  get #answers() {
    return this.#asked ?? this.#moves.filter((move) => move.square || this.client.state.question);
  }

  get #hasButtons() {
    return this.#usesKeys || recall("buttons", false);
  }

  #offer() {
    const { client, board, turnBox, hand } = this;
    const focused = document.activeElement;
    this.#asked = this.#selected = null;
    const [moves, walks] = [this.#moves, this.#walks];
    const onBoard = walks.length ? walks : this.#answers;
    const isNumbered = this.#hasButtons || !walks.length;
    // Where a piece has one move, it is shown beforehand, since a tap plays it at once.
    const isOnly = (move) => movesOf(board.token(move.player, move.piece), walks).length === 1;
    const marked = isNumbered
      ? alone(byButton(moves)).filter((move) => onBoard.some(({ index }) => index === move.index))
      : walks.filter(isOnly);
    const { mayAct, isPaused } = client;
    const listed = hand.onlyMove && isChoice(hand.onlyMove) ? [] : moves; // the hand has its button
    turnBox.show({ state: hand.offered, mayAct, isPaused }, listed, this.#hasButtons);
    turnBox.note(hand.note || turnNotes(client.state, mayAct, walks, client.table.deck));
    hand.show();
    board.offer(client.mayAct ? client.state.turn : null, onBoard, marked, isNumbered);
    const hasLostFocus =
      focused === document.body || !focused.isConnected || focused.matches("main, .cancel");
    if (hasLostFocus || board.element.contains(focused)) turnBox.focus();
  }
}
