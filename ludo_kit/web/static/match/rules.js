// The rules on the match screen: its choices of two, what has been changed, and the way to more.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reporting } from "../notices.js";
import { counted } from "../words.js";
import { RulesDialog, restriction } from "./rules_dialog.js";
import { sidePicker } from "./switches.js";
import { SECTIONS } from "./wishes.js";

export class Rules {
  #changed = h("ul.changed-rules", { "aria-label": "Changed rules" });
  #pickers = [];
  #dialog;

  /** `fetchShelf` fills in the wishes' shelf. */
  constructor(wishes, fetchShelf, onchange) {
    Object.assign(this, { wishes, onchange, now: wishes.setup, trouble: [] });
    const onclick = reporting(async () => {
      this.#dialog = new RulesDialog(wishes, onchange);
      this.#dialog.show(this.now, this.trouble);
      await fetchShelf();
      this.#dialog.addShelf();
      this.#dialog.show(this.now, this.trouble);
    });
    this.more = h("button", { onclick }, icon("settings"), "Change the rules");
    this.reminder = h("button", { onclick }); // beside Start, where the changes may be out of sight
    const pickers = SECTIONS.toReversed().flatMap((section) =>
      wishes.setup[section].filter(({ sides }) => sides).map((it) => this.#picker(section, it)),
    );
    const title = h("h3", {}, "Rules");
    this.element = h("section.match-rules", {}, title, pickers, this.#changed, this.more);
    this.show(wishes.setup);
  }

  /** The server's answer to the wishes. One with trouble has no switches. */
  show(answer) {
    this.trouble = answer.trouble;
    if (!answer.trouble.length) this.now = answer;
    for (const update of this.#pickers) update();
    this.#showChanges();
    this.#dialog?.show(this.now, this.trouble);
  }

  #picker(section, usual) {
    const { inputs, element } = sidePicker(usual, (isOn) => {
      this.wishes.set(section, usual, "enabled", isOn);
      this.onchange();
    });
    const note = h("small.restriction");
    this.#pickers.push(() => {
      const now = this.#asItStands(section, usual);
      const isOn = now.held.enabled ? now.enabled : this.wishes.settings(section, usual).enabled;
      inputs[Number(isOn)].checked = true;
      inputs[Number(isOn)].disabled = false;
      inputs[Number(!isOn)].disabled = Boolean(restriction(now));
      fill(note, restriction(now));
    });
    return h("div", {}, element, note);
  }

  #asItStands(section, usual) {
    return this.now[section].find(({ name }) => name === usual.name) ?? usual;
  }

  #showChanges() {
    const { wishes } = this;
    const { changes } = wishes;
    const houses = wishes.houseRules.map(({ name, label }) =>
      this.#change(label, () => wishes.include(name, false)),
    );
    const switches = SECTIONS.flatMap((section) =>
      wishes.setup[section].map((usual) => {
        const change = changes[section][usual.name];
        const now = this.#asItStands(section, usual);
        const isOnlyPicked =
          (usual.sides || now.held.enabled) && Object.keys(change ?? {}).length < 2;
        if (!change || isOnlyPicked) return null;
        const words = this.trouble.length || now.idle ? usual.label : now.in_words;
        return this.#change(words, () => wishes.drop(section, usual.name));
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
