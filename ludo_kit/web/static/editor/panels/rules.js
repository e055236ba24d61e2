// The rules that the draft has and could have, each with its sentence, switch and options.

import { h } from "../../dom.js";
import { spoken } from "../../words.js";
import { labelled, refill, textField } from "../parts.js";
import { optionRows } from "./options.js";
import { matching } from "./search.js";
import { SentenceDialog } from "./sentence.js";

const [FIRST_RULES, MOST_PHRASES] = [3, 5]; // that a search shows
const LEADS = { moment: "When", conditions: "If", outcomes: "Then" };

export class RulesPanel {
  #find = h("input", { type: "search", placeholder: "Type a wish", "aria-label": "Type a wish" });
  #lists = h("div.rule-lists");
  #stale = h("p.refusal", { hidden: true }, "Fix the error in the text, and these work again.");

  constructor(editor) {
    this.editor = editor;
    const onclick = () => new SentenceDialog(editor);
    this.add = h("button", { onclick, disabled: true }, "Add a rule");
    this.#find.addEventListener("input", () => this.#draw());
    this.element = [h("div.pair", {}, this.#find, this.add), this.#stale, this.#lists];
  }

  show({ outline }) {
    this.#stale.hidden = Boolean(outline);
    this.#lists.inert = this.add.disabled = !outline;
    if (outline) this.#draw();
  }

  clearSearch() {
    this.#find.value = "";
    this.#draw();
  }

  showText(name) {
    this.#showHook(this.editor.known.outline.rules.find((rule) => rule.name === name).line);
  }

  #showHook(line) {
    this.editor.goTo(line);
    this.editor.code.goToHook(line);
  }

  /** Brings a rule into view. */
  reveal(name) {
    this.clearSearch();
    this.editor.tabs.show("rules");
    const row = this.#lists.querySelector(`[data-rule="${CSS.escape(name)}"]`);
    row?.scrollIntoView({ block: "center" });
    row?.querySelector("input, button").focus({ preventScroll: true });
    row?.classList.add("revealed");
  }

  #draw() {
    const { outline } = this.editor.known;
    if (!outline) return;
    if (this.#find.value.trim()) return refill(this.#lists, this.#found(outline));
    const { rules, plugins, house_rules, parent } = outline;
    const inherited = rules.filter((rule) => rule.is_inherited && !rule.house);
    const own = rules.filter((rule) => !rule.is_inherited);
    const rule = (one) => this.#rule(one);
    const groups = [
      this.#group("Your own rules", own, rule),
      this.#group(
        `From ${parent}`,
        inherited.filter((one) => !one.is_basic),
        rule,
      ),
      this.#group("Plugins", plugins, (one) => this.#plugin(one)),
      this.#group("House rules", house_rules, (one) => this.#house(one, rules)),
      this.#group(
        "The basics",
        inherited.filter((one) => one.is_basic),
        rule,
      ),
    ];
    refill(this.#lists, this.#settings(outline), groups);
  }

  /** What the search finds: rules that exist, and phrases for a new one. */
  #found({ rules, plugins, house_rules }) {
    const query = this.#find.value;
    const rows = [
      ...rules.filter(({ house }) => !house).map((one) => [one, () => this.#rule(one)]),
      ...house_rules.map((one) => [one, () => this.#house(one, rules)]),
      ...plugins.map((one) => [one, () => this.#plugin(one)]),
    ];
    const about = ([{ name, label, says }]) => `${spoken(name)} ${label} ${says}`;
    const ready = matching(query, rows, about);
    const phrases = matching(query, this.editor.known.phrases ?? [], ({ says }) => says);
    const draw = ([, row]) => row();
    const begin = ({ part, phrase, says }) => {
      const onclick = () => new SentenceDialog(this.editor, { [part]: [{ phrase }] });
      return h("button.phrase", { onclick }, `${LEADS[part]} ${says}`);
    };
    const groups = [
      this.#group("Ready to switch on or change", ready.slice(0, FIRST_RULES), draw),
      this.#group("Begin a new rule with", phrases.slice(0, MOST_PHRASES), begin),
      this.#group("Other rules with those words", ready.slice(FIRST_RULES), draw),
    ];
    return groups.some(Boolean) ? groups : h("p", {}, "Nothing has those words. Try Add a rule.");
  }

  #group(title, things, row) {
    return things.length > 0 && h("section", {}, h("h3", {}, title), things.map(row));
  }

  #settings({ name, pieces }) {
    const field = (key, attributes) =>
      textField({ ...attributes, "data-key": key }, (value) =>
        this.editor.change({ do: "setting", key, value }),
      );
    return h(
      "div.settings",
      {},
      labelled("Name", field("name", { value: name })),
      labelled("Pieces each", field("pieces", { type: "number", value: pieces, min: 1, max: 16 })),
    );
  }

  #rule(rule) {
    const { name, line, is_own, is_inherited, hook, sentence } = rule;
    const edit = async () => {
      if (sentence) return void new SentenceDialog(this.editor, sentence, name);
      const written = is_own ? { line } : await this.editor.change({ do: "copy", name });
      if (written) this.#showHook(written.line);
    };
    const forget = is_inherited ? "Reset" : "Delete";
    return this.#row("rules", rule, h("span", {}, rule.says), [
      this.#action(name, is_own ? "Edit" : "Change this rule", edit, hook),
      line > 0 && this.#action(name, forget, () => this.editor.change({ do: "forget", name })),
    ]);
  }

  #plugin(plugin) {
    const about = [h("strong", {}, plugin.label), h("small", {}, plugin.says)];
    return this.#row("plugins", plugin, h("span", {}, about));
  }

  #row(section, thing, title, actions) {
    const { name, enabled, line } = thing;
    const subject = { section, name };
    const set = (option, value) => this.editor.change({ do: "option", ...subject, option, value });
    const flip = (on) => this.editor.change({ do: "switch", ...subject, on });
    return h(
      line > 0 ? "div.rule.changed" : "div.rule",
      { "data-rule": name },
      switchFor(`${section} ${name}`, title, enabled, flip),
      enabled && optionRows(thing, set),
      actions && h("div.rule-actions", {}, h("code", {}, name), actions),
    );
  }

  #house({ name, label, says, enabled, is_inherited }, rules) {
    const note = is_inherited && h("small", {}, "The game that this extends has it.");
    const about = h("span", {}, h("strong", {}, label), h("small", {}, says), note);
    const flip = (on) => this.editor.change({ do: "include", name, on });
    const isFixed = is_inherited && !enabled;
    return h(
      enabled ? "div.rule.changed" : "div.rule",
      { "data-house": name },
      switchFor(`house ${name}`, about, enabled || is_inherited, flip, isFixed),
      rules.filter(({ house }) => house === name).map((rule) => this.#rule(rule)),
    );
  }

  #action(name, words, onclick, title) {
    const attributes = { onclick, title, "data-key": `${words} ${name}`, "data-once": true };
    return h("button.link", attributes, words);
  }
}

function switchFor(key, title, checked, flip, disabled = false) {
  const onchange = ({ target }) => flip(target.checked);
  const attributes = { type: "checkbox", role: "switch", "data-key": key, checked, disabled };
  return h("label.switch", {}, title, h("input", { ...attributes, onchange }));
}
