// The editor: a draft on one side, and what the server makes of it on the other.

import { get, post } from "../api.js";
import { capital, download, drawing, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { reporting, toast } from "../notices.js";
import { Code } from "./code.js";
import { addDraft, chosenDraft, saveDraft } from "./drafts.js";
import * as report from "./report.js";

const TYPING_PAUSE_MS = 300;
const FIRST_DRAFT = `extends: classic
name: Sunday at Gran's

rules:
  # Switch an inherited rule,
  three_sixes_forfeit: off
  # or add your own.
  star_bonus:
    says: Landing on a star earns another roll.
    hook: on land if move.target is star then roll again

examples:
  - name: a star earns a roll
    position: {red: [5], yellow: []}
    play: [roll 4, move 5 to 9]
    expect: {turn: red, awaiting: roll}
`;

export class EditorScreen {
  title = "Editor";
  #status = h("p.status", { role: "status" }, "Checking…");
  #faults = h("div");
  #board = h("section.preview.card", { hidden: true });
  #examples = h("section.card", { hidden: true });
  #comparison = h("section.comparison.card", { hidden: true, "aria-live": "polite" });
  #isChecking = false;
  #isDue = false;

  async open() {
    const menu = await get("menu");
    this.draft = chosenDraft(location.hash.split("/")[2]) ?? addDraft(FIRST_DRAFT);
    this.code = new Code(this.draft.text, (text) => this.#edited(text));
    this.play = h("button.primary", { onclick: () => this.#play() }, icon("play"), "Play");
    this.compare = h("button", { onclick: () => this.#compare() }, icon("plot"), "Compare");
    const save = h("button", { onclick: () => this.#download() }, icon("download"), "Download");
    this.element = h(
      "main.editor",
      {},
      h(
        "header",
        {},
        h("h1", {}, "Rule editor"),
        this.#starters(menu),
        h("div", {}, save, this.compare, this.play),
      ),
      h("section.source.card", {}, this.code.element, this.#status),
      h("div.results", {}, this.#faults, this.#comparison, this.#board, this.#examples),
    );
    this.#check();
  }

  close() {
    clearTimeout(this.timer);
  }

  servedChanged() {
    this.#check();
  }

  pulse() {
    if (this.wasCutOff) this.#check();
  }

  #starters({ rulesets }) {
    const group = (label, way) =>
      h(
        "optgroup",
        { label },
        rulesets.map(({ id, name }) => h("option", { value: id, "data-way": way }, name)),
      );
    const select = h(
      "select",
      { "aria-label": "Start from" },
      h("option", { value: "" }, "Start from…"),
      group("Extend", "extend"),
      group("Copy the file of", "copy"),
    );
    const start = async () => {
      const [{ value: id, dataset, text: name }] = select.selectedOptions;
      select.selectedIndex = 0;
      if (dataset.way === "copy") this.#replace((await get("rulesets", id, "source")).text);
      else if (id) this.#replace(`extends: ${scalar(id)}\nname: ${scalar(`Our ${name}`)}\n`);
    };
    select.addEventListener("change", reporting(start));
    return select;
  }

  #replace(text) {
    const before = this.code.text;
    this.code.text = text;
    this.#edited(text);
    toast("The draft was replaced.", { label: "Undo", run: () => this.#replace(before) });
  }

  #edited(text) {
    this.draft = saveDraft(this.draft, text);
    this.#comparison.classList.add("stale");
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.#check(), TYPING_PAUSE_MS);
  }

  /** One check runs at a time, and an answer about an older text is not shown. */
  async #check() {
    this.#isDue = true;
    if (this.#isChecking) return;
    this.#isChecking = true;
    while (this.#isDue) {
      this.#isDue = this.wasCutOff = false;
      const draft = this.code.text;
      const found = await post(["draft", "check"], { draft }).catch((error) => {
        this.wasCutOff = error.status === 0;
        return { faults: [{ file: "your draft", line: 0, message: error.message }] };
      });
      if (draft === this.code.text) this.#show(found);
    }
    this.#isChecking = false;
  }

  /** While there are errors, the last sound board stays in view, faded. */
  #show(found) {
    const goTo = (line, column) => this.code.goTo(line, column);
    const isSound = !found.faults.length;
    const faults = [
      ...found.faults,
      ...report.failures(found).flatMap((example) => example.faults),
    ];
    this.code.markFaults(faults.filter(report.isInDraft));
    fill(this.#status, icon(faults.length ? "close" : "check"), report.headline(found));
    this.#status.classList.toggle("failed", faults.length > 0);
    fill(this.#faults, report.faultList(found.faults, goTo));
    this.play.disabled = !isSound;
    this.compare.disabled = !found.has_parent;
    this.compare.title =
      isSound && !found.has_parent ? "This draft extends nothing to compare it with." : "";
    for (const part of [this.#board, this.#examples]) {
      part.classList.toggle("stale", !isSound);
      part.hidden &&= !isSound;
    }
    if (!isSound) return;
    this.name = found.name;
    fill(this.#board, h("h2", {}, found.name), drawing(found.board));
    fill(this.#examples, report.exampleList(found.examples, goTo));
  }

  #play() {
    location.hash = `#/draft/${this.draft.id}`;
  }

  #download() {
    download(this.name ?? "rules", ".yaml", new Blob([this.code.text], { type: "text/yaml" }));
  }

  async #compare() {
    const panel = this.#comparison;
    const draft = this.code.text;
    if (panel.ariaBusy === "true") return;
    fill(panel, h("h2", {}, "Playing the draft and its parent…"), h("progress"));
    Object.assign(panel, { hidden: false, ariaBusy: "true" });
    panel.classList.remove("stale");
    panel.scrollIntoView({ block: "nearest" });
    try {
      fill(panel, report.comparisonReport(await post(["draft", "compare"], { draft })));
    } catch (error) {
      fill(panel, h("h2", {}, "No comparison"), h("pre", {}, capital(error.message)));
    }
    panel.ariaBusy = "false";
  }
}

/** Text as a YAML value. */
const scalar = (text) => (/^\p{L}[\p{L}\p{N} '._-]*$/u.test(text) ? text : JSON.stringify(text));
