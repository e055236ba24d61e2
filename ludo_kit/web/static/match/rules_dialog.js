// Every switch and option of a game, and the house rules that fit it, with a search.

import { switchRow } from "../controls.js";
import { fill, h } from "../dom.js";
import { openDialog } from "../notices.js";
import { optionField } from "./options.js";
import { SECTIONS } from "./overrides.js";

const NUMBERS = ["one", "two", "three", "four", "five", "six"];

/** Why a switch cannot be changed now; empty if it can. */
export const restriction = ({ held, obstacle }) =>
  held.enabled ? `Set by “${held.enabled}”.` : obstacle;

export class RulesDialog {
  #own = h("div.switches");
  #houseRules = h("div.switches", {}, h("p.none", {}, "Looking for those that fit…"));
  #nothing = h("p.none", { hidden: true }, "No rule has those words.");
  #trouble = h("div.trouble", { role: "alert" });
  #search = h("input", { type: "search", placeholder: "Search", "aria-label": "Search the rules" });
  #rows = [];

  constructor(overrides, onchange) {
    Object.assign(this, { overrides, onchange });
    this.#search.addEventListener("input", () => this.#filter());
    const list = h(
      "div.rule-list",
      {},
      h("section", {}, h("h3", {}, overrides.setup.name), this.#own),
      h("section", {}, h("h3", {}, "House rules to add"), this.#houseRules),
      this.#nothing,
    );
    const footer = h(
      "footer",
      {},
      h("button", { onclick: () => this.#reset() }, "Reset"),
      h("button.primary", { onclick: () => dialog.close() }, "Done"),
    );
    this.#addOwn();
    const dialog = openDialog("all-rules", "Rules", this.#search, list, this.#trouble, footer);
  }

  addHouseRules() {
    const rows = this.overrides.offered.map((house) => this.#house(house));
    fill(this.#houseRules, rows);
    this.#filter();
  }

  /** `now` is the server's latest answer that had no trouble. */
  show(now, trouble) {
    for (const row of this.#rows) row.update(now);
    fill(
      this.#trouble,
      trouble.map((sentence) => h("p", {}, sentence)),
    );
  }

  #addOwn() {
    const rows = SECTIONS.flatMap((section) =>
      this.overrides.setup[section].map((usual) => this.#switch(section, usual)),
    );
    fill(this.#own, rows);
    this.#filter();
  }

  #reset() {
    this.overrides.reset();
    this.#rows = [];
    this.#addOwn();
    this.addHouseRules();
    this.onchange();
  }

  #switch(section, usual) {
    const { enabled } = this.overrides.settings(section, usual);
    const row = this.#row(section, usual, enabled, (isOn) =>
      this.overrides.set(section, usual, "enabled", isOn),
    );
    row.update = (now) => {
      const view = now[section].find(({ name }) => name === usual.name) ?? usual;
      const isOn = view.held.enabled
        ? view.enabled
        : this.overrides.settings(section, usual).enabled;
      const idle = view.idle ? "No effect with this number of dice." : view.overruled;
      row.show(view, isOn, restriction(view), idle);
    };
    return row.element;
  }

  #house(house) {
    const { name, label, says, misfit } = house;
    const isOn = () => this.overrides.houseRules.includes(house);
    const usual = { options: {}, schemas: {}, ...house, enabled: true };
    const row = this.#row("rules", usual, isOn(), (on) => this.overrides.include(name, on));
    row.update = (now) => {
      const rule = now.rules.find((other) => other.name === name);
      const obstacle = isOn() ? "" : (misfit ?? now.obstacles[name]);
      row.show({ label, says: rule?.says ?? says, held: {} }, isOn(), obstacle);
    };
    row.isMisfit = Boolean(misfit);
    return row.element;
  }

  #row(section, usual, isOn, toggle) {
    const row = new Row(usual, isOn, {
      settings: () => this.overrides.settings(section, usual),
      toggle: (on) => {
        toggle(on);
        this.onchange();
      },
      set: (key, value) => {
        this.overrides.set(section, usual, key, value);
        this.onchange();
      },
    });
    this.#rows.push(row);
    return row;
  }

  /** What does not fit the game is shown only to someone who looks for it. */
  #filter() {
    const sought = wordsIn(this.#search.value);
    for (const { element, words, isMisfit } of this.#rows) {
      const matches = sought.every((word) => words.some((other) => other.startsWith(word)));
      element.hidden = sought.length ? !matches : Boolean(isMisfit);
    }
    this.#nothing.hidden = !sought.length || this.#rows.some(({ element }) => !element.hidden);
  }
}

/** It is changed in place, so that an answer from the server takes no focus and no typing. */
class Row {
  #note = h("small.restriction");
  #options = h("div.options");
  #held;

  constructor(usual, isOn, actions) {
    Object.assign(this, { usual, actions });
    const { name, label, says, keywords, sides } = usual;
    const text = [name, label, says, keywords, ...Object.values(sides ?? {})].join(" ");
    this.words = wordsIn(`${text} ${text.replaceAll("-", "")}`); // "reroll" finds "re-roll"
    this.label = switchRow(usual, isOn, (on) => {
      this.#options.hidden = !on;
      actions.toggle(on);
    });
    this.label.firstChild.append(this.#note);
    this.element = h("div", {}, this.label, this.#options);
    this.#drawOptions({ held: {} });
    this.#options.hidden = !isOn;
  }

  show(view, isOn, whyFixed, remark) {
    const [title, sentence] = this.label.firstChild.children;
    fill(title, view.label);
    fill(sentence, view.says !== `${view.label}.` && view.says);
    fill(this.#note, whyFixed || remark);
    Object.assign(this.label.control, { checked: isOn, disabled: Boolean(whyFixed) });
    this.#options.hidden = !isOn;
    if (this.#held !== Object.keys(view.held).join()) this.#drawOptions(view);
  }

  #drawOptions({ held, options }) {
    this.#held = Object.keys(held).join();
    const values = this.actions.settings();
    const fields = Object.entries(this.usual.schemas).map(([key, schema]) => {
      const value = key in held ? options[key] : values[key];
      const field = optionField(key, schema, value, (typed) => this.actions.set(key, typed));
      return h("fieldset", { disabled: key in held }, field);
    });
    fill(this.#options, fields);
  }
}

/** Numbers become digits and plurals lose their ending, so that "sixes" finds "a 6". */
function wordsIn(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return words.map((word) => {
    const stem = word.length > 3 ? word.replace(/(x)es$|s$/, "$1") : word;
    return `${NUMBERS.indexOf(stem) + 1 || stem}`;
  });
}
