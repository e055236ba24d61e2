// The tabs. On a wide screen the text has no tab, since it is always beside the others.

import { h } from "../dom.js";
import { capital } from "../words.js";

const WIDE = matchMedia("(min-width: 56rem)");
const STEPS = { ArrowLeft: -1, ArrowRight: 1 };

export class Tabs {
  #tabs = {};
  #panes = {};

  /** Each of the `panels` has an `element`, and may have `opened`. */
  constructor(panels, signal, onpick) {
    this.panels = panels;
    for (const [name, { element }] of Object.entries(panels)) {
      const onclick = () => {
        this.show(name);
        onpick();
      };
      const tab = { role: "tab", id: `tab-${name}`, "aria-controls": `pane-${name}`, onclick };
      const pane = { role: "tabpanel", id: `pane-${name}`, "aria-labelledby": tab.id };
      this.#tabs[name] = h("button", tab, capital(name));
      this.#panes[name] = h("section.pane.card", pane, element);
    }
    const onkeydown = (event) => event.key in STEPS && this.#step(STEPS[event.key]);
    const list = h("div.tabs", { role: "tablist", onkeydown }, Object.values(this.#tabs));
    this.parts = [list, ...Object.values(this.#panes)];
    WIDE.addEventListener("change", () => this.show(this.shown), { signal });
    this.show("rules");
  }

  show(name) {
    if (name !== "text") this.beside = name;
    this.shown = WIDE.matches ? this.beside : name;
    this.#tabs.text.hidden = WIDE.matches;
    for (const [other, tab] of Object.entries(this.#tabs)) {
      const isShown = other === this.shown;
      Object.assign(tab, { ariaSelected: String(isShown), tabIndex: isShown ? 0 : -1 });
      this.#panes[other].hidden = !isShown && !(other === "text" && WIDE.matches);
    }
    if (name === this.shown) this.panels[name].opened?.();
  }

  flag(name, isFlagged) {
    this.#tabs[name].classList.toggle("flagged", Boolean(isFlagged));
  }

  #step(by) {
    const names = Object.keys(this.#tabs).filter((name) => !this.#tabs[name].hidden);
    this.show(names.at((names.indexOf(this.shown) + by) % names.length));
    this.#tabs[this.shown].focus();
  }
}
