// Makes a rule of a sentence whose every blank is picked. The table says what fits each blank.

import { post } from "../../api.js";
import { fill, h } from "../../dom.js";
import { icon } from "../../icons.js";
import { openDialog } from "../../notices.js";
import { capital } from "../../words.js";
import { oneAtATime } from "../one_at_a_time.js";
import { menu, refill, refusal } from "../parts.js";
import { figure } from "./sketch.js";
import { openTypedRule } from "./typed_rule.js";

const PARTS = {
  moment: { title: "When" },
  conditions: { title: "If", add: "Add a condition" },
  outcomes: { title: "Then", add: "Add what happens" },
};
const NO_DIFFERENCE =
  "No position was found in which this changes anything. " +
  "A new rule cannot allow what another forbids; for that, change the other rule.";

export class SentenceDialog {
  #form = h("div.form");
  #shown = h("div.demonstration", { "aria-live": "polite" });
  #ask = oneAtATime(() => this.#askForm());
  #demonstrate = oneAtATime(() => this.#askDemonstration());

  /** `sentence` may lack any part. With a `name`, it takes that rule's place. */
  constructor(editor, sentence = {}, name = "") {
    Object.assign(this, { editor, sentence, name });
    const onclick = () => this.#save();
    this.save = h("button.primary", { onclick, disabled: true }, name ? "Save" : "Add this");
    const type = () => {
      this.dialog.close();
      if (name) editor.panels.rules.showText(name);
      else openTypedRule(editor);
    };
    const typing = h("button", { onclick: type }, name ? "Show its text" : "Type my own");
    const title = name ? "Change the rule" : "Add a rule";
    const footer = h("footer", {}, typing, this.save);
    this.dialog = openDialog("new-rule", title, this.#form, this.#shown, footer);
    this.dialog.dataset.staysOpen = "";
    this.#ask();
  }

  get #change() {
    return { do: "sentence", sentence: this.sentence, name: this.name };
  }

  async #save() {
    this.save.disabled = true;
    this.dialog.close();
    await this.editor.change(this.#change);
    this.editor.panels.rules.clearSearch();
  }

  #set(part, clauses) {
    this.sentence = { ...this.sentence, [part]: clauses };
    this.save.disabled = true;
    this.#form.ariaBusy = "true";
    this.#ask();
  }

  async #askForm() {
    const { sentence } = this;
    try {
      const view = await post(["draft", "sentence"], { draft: this.editor.code.text, sentence });
      if (sentence !== this.sentence) return;
      this.sentence = view.sentence;
      this.isWhole = view.is_whole;
      this.save.disabled = !view.is_whole;
      refill(
        this.#form,
        Object.keys(PARTS).map((part) => this.#part(part, view)),
      );
      this.says = h("strong", {}, view.says);
      fill(this.#shown, view.is_whole && [this.says, h("small", {}, "Looking for a position…")]);
      this.#demonstrate();
    } catch (error) {
      fill(this.#shown, refusal(error.message));
    }
    this.#form.ariaBusy = "false";
  }

  async #askDemonstration() {
    const { sentence, editor } = this;
    if (!this.isWhole || !this.dialog.open) return;
    const body = { draft: editor.code.text, change: this.#change };
    const content = await post(["draft", "demonstrate"], body).then(
      (found) => demonstration(found, editor.known.board, this.says.textContent),
      (error) => refusal(error.message),
    );
    if (sentence === this.sentence) fill(this.#shown, this.says, content);
  }

  #part(part, view) {
    const { title, add } = PARTS[part];
    const { clauses, offered } = view[part];
    const choose = (phrase) => this.#set(part, [...(add ? this.sentence[part] : []), { phrase }]);
    const label = add ?? "Pick another moment";
    const attributes = { class: "more", "aria-label": label, "data-key": part };
    const choices = [["", add ? `+ ${add}` : label], ...offered];
    return h(
      "section",
      { role: "group", "aria-label": title },
      h("h3", {}, title),
      clauses.map((clause, index) => this.#clause(part, index, clause)),
      clauses.length < view.most && offered.length > 0 && menu(attributes, choices, "", choose),
    );
  }

  #clause(part, index, { parts, fits }) {
    const { phrase, picks } = this.sentence[part][index];
    const blank = ({ blank: name, picks: choices }) => {
      const pick = (words) => {
        const all = this.sentence[part];
        const changed = { phrase, picks: { ...all[index].picks, [name]: words } };
        this.#set(part, all.with(index, changed));
      };
      const key = `${part} ${index} ${name}`;
      const attributes = { "aria-label": capital(name.replace("_", " ")), "data-key": key };
      const pairs = choices.map((words) => [words, words]);
      return h("span.blank", {}, picks[name], menu(attributes, pairs, picks[name], pick));
    };
    const remove = () => this.#set(part, this.sentence[part].toSpliced(index, 1));
    const removing = { onclick: remove, "aria-label": "Remove", "data-once": true };
    return h(
      "div.clause",
      {},
      h(
        "p",
        {},
        index > 0 && "and ",
        parts.map((one) => (one.blank ? blank(one) : one)),
        !fits && h("small.refusal", {}, "This does not go with the rest."),
      ),
      part !== "moment" && h("button.bare", removing, icon("close")),
    );
  }
}

function demonstration({ hook, before, after, without }, board, says) {
  const written = h("details", {}, h("summary", {}, "What it writes"), h("code", {}, hook));
  if (!after) return [h("p.refusal", {}, NO_DIFFERENCE), written];
  const next = ({ heading, moves }) => `${heading} ${moves.map(({ text }) => text).join(", ")}`;
  const told = (game) => [...game.lines.map((line) => line.replace(`: ${says}`, "")), next(game)];
  const otherwise = told(without).filter((line) => !told(after).includes(line));
  const arrows = after.moves.filter(({ count }) => count !== 0);
  const moved = Object.entries(before).flatMap(([player, steps]) =>
    steps
      .map((origin, piece) => ({ player, piece, origin, target: after.pieces[player][piece] }))
      .filter(({ origin, target }) => origin !== target),
  );
  const sentences = (lines) => lines.map((line) => `${line.trim().replace(/\.$/, "")}.`).join(" ");
  return [
    h("p", {}, sentences(told(after))),
    otherwise.length > 0 && h("small", {}, `Without this rule: ${sentences(otherwise)}`),
    figure("Before", board, { pieces: before, arrows: moved }),
    figure("After", board, { pieces: after.pieces, arrows }),
    written,
  ];
}
