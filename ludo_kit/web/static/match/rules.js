// The rules on the match screen: its choices of two, what has been changed, and the way to more.

import { segments } from "../controls.js";
import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reporting } from "../notices.js";
import { counted } from "../words.js";
import { SECTIONS } from "./overrides.js";
import { RulesDialog, restriction } from "./rules_dialog.js";

export class Rules {
  #changed = h("ul.changed-rules", { "aria-label": "Changed rules" });
  #pickers = [];
  #dialog;

  /** `fetchOffers` fills in the house rules that are `offered`. */
  constructor(overrides, fetchOffers, onchange) {
    Object.assign(this, { overrides, onchange, now: overrides.setup, trouble: [] });
    const onclick = reporting(async () => {
      this.#dialog = new RulesDialog(overrides, onchange);
      this.#dialog.show(this.now, this.trouble);
      await fetchOffers();
      this.#dialog.addHouseRules();
      this.#dialog.show(this.now, this.trouble);
    });
    this.more = h("button", { onclick }, icon("settings"), "Change the rules");
    this.reminder = h("button", { onclick }); // beside Start, where the changes may be out of sight
    const pickers = SECTIONS.toReversed().flatMap((section) =>
      overrides.setup[section].filter(({ sides }) => sides).map((it) => this.#picker(section, it)),
    );
    const title = h("h3", {}, "Rules");
    this.element = h("section.match-rules", {}, title, pickers, this.#changed, this.more);
    this.show(overrides.setup);
  }

  /** The server's answer to the overrides. One with trouble has no switches. */
  show(answer) {
    this.trouble = answer.trouble;
    if (!answer.trouble.length) this.now = answer;
    for (const update of this.#pickers) update();
    this.#showChanges();
    this.#dialog?.show(this.now, this.trouble);
  }

  #picker(section, usual) {
    const { name, label, sides } = usual;
    const { inputs, element } = segments(`side.${name}`, label, [sides.off, sides.on], (index) => {
      this.overrides.set(section, usual, "enabled", index === 1);
      this.onchange();
    });
    const note = h("small.restriction");
    this.#pickers.push(() => {
      const now = this.#current(section, usual);
      const isOn = now.held.enabled ? now.enabled : this.overrides.settings(section, usual).enabled;
      inputs[Number(isOn)].checked = true;
      inputs[Number(isOn)].disabled = false;
      inputs[Number(!isOn)].disabled = Boolean(restriction(now));
      fill(note, restriction(now));
    });
    return h("div", {}, element, note);
  }

  #current(section, usual) {
    return this.now[section].find(({ name }) => name === usual.name) ?? usual;
  }

  #showChanges() {
    const { overrides } = this;
    const { changes } = overrides;
    const houses = overrides.houseRules.map(({ name, label }) =>
      this.#change(label, () => overrides.include(name, false)),
    );
    const switches = SECTIONS.flatMap((section) =>
      overrides.setup[section].map((usual) => {
        const change = changes[section][usual.name];
        const now = this.#current(section, usual);
        const isOnlyPicked =
          (usual.sides || now.held.enabled) && Object.keys(change ?? {}).length < 2;
        if (!change || isOnlyPicked) return null;
        const words = this.trouble.length || now.idle ? usual.label : now.in_words;
        return this.#change(words, () => overrides.drop(section, usual.name));
      }),
    );
    const hadFocus = this.#changed.contains(document.activeElement);
    fill(this.#changed, houses, switches);
    if (hadFocus) this.more.focus();
    const switched = SECTIONS.flatMap((section) => Object.keys(changes[section]));
    const count = new Set([...changes.include, ...switched]).size;
    fill(this.reminder, counted(count, "change")).hidden = !count;
  }

  #change(words, undo) {
    const onclick = () => {
      undo();
      this.#showChanges();
      this.onchange();
    };
    const button = h(
      "button.bare",
      { onclick, "aria-label": `Take back: ${words}` },
      icon("close"),
    );
    return h("li", {}, h("span", {}, words), button);
  }
}
