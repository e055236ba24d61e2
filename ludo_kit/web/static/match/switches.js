// The ruleset's switches, and its plugins' options, each with its sentence.

import { fill, h } from "../dom.js";
import { optionField } from "./options.js";

export function switchRow({ label, says }, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label.switch", {}, h("span", {}, h("strong", {}, label), h("small", {}, says)), input);
}

export class Switches {
  #idleNotes = new Map();
  #body = h("div.switches");

  /** `last` is a `memory`. It is used only while the ruleset offers what it did. */
  constructor({ rules, plugins }, last, onchange) {
    Object.assign(this, { rules, plugins, onchange });
    this.offered = JSON.stringify([rules, plugins]);
    this.changes = last?.offered === this.offered ? last.changes : { rules: {}, plugins: {} };
    this.reset = h("button.link", { onclick: () => this.#reset() }, "Reset");
    const head = h("div.heading", {}, h("h3", {}, "House rules"), this.reset);
    this.element = h("section", { hidden: !rules.length && !plugins.length }, head, this.#body);
    this.#draw();
  }

  get areChanged() {
    return Object.values(this.changes).some((section) => Object.keys(section).length > 0);
  }

  get memory() {
    return { offered: this.offered, changes: this.changes };
  }

  markIdle(rules) {
    for (const { name, idle } of rules) this.#idleNotes.get(name)?.toggleAttribute("hidden", !idle);
  }

  #draw() {
    const plugins = this.plugins.map((plugin) => this.#plugin(plugin));
    fill(
      this.#body,
      plugins,
      this.rules.map((rule) => this.#rule(rule)),
    );
    this.reset.hidden = !this.areChanged;
  }

  #reset() {
    this.changes = { rules: {}, plugins: {} };
    this.#draw();
    this.#body.querySelector("input").focus();
    this.onchange();
  }

  #set(section, name, value) {
    this.changes[section][name] = value;
    this.reset.hidden = false;
    this.onchange();
  }

  #rule(rule) {
    const isOn = this.changes.rules[rule.name] ?? rule.enabled;
    const row = switchRow(rule, isOn, (on) => this.#set("rules", rule.name, on));
    const note = h("small.idle", { hidden: !rule.idle }, "No effect with this number of dice.");
    this.#idleNotes.set(rule.name, note);
    row.firstChild.append(note);
    return row;
  }

  #plugin(plugin) {
    const settings = { enabled: plugin.enabled, ...this.changes.plugins[plugin.name] };
    const set = (name, value) => {
      settings[name] = value;
      options.hidden = !settings.enabled || !fields.length;
      this.#set("plugins", plugin.name, settings);
    };
    const fields = Object.entries(plugin.schema.properties).map(([name, schema]) =>
      optionField(name, schema, settings[name] ?? plugin.options[name], (value) =>
        set(name, value),
      ),
    );
    const hidden = !settings.enabled || !fields.length;
    const options = h("div.options", { hidden }, fields);
    return h(
      "div",
      {},
      switchRow(plugin, settings.enabled, (on) => set("enabled", on)),
      options,
    );
  }
}
