// The editor as a whole. The text is the one truth: panels show what the server makes of it,
// and change it only through `change`.

import { post } from "../api.js";
import { h } from "../dom.js";
import { icon } from "../icons.js";
import { reporting } from "../notices.js";
import { capital } from "../words.js";
import { Checker } from "./checker.js";
import { Code } from "./code/code.js";
import { acceptDrops } from "./draft_files.js";
import { draftEvents } from "./drafts.js";
import { openDraftsDialog } from "./drafts_dialog.js";
import { OpenDraft } from "./open_draft.js";
import { BoardPanel } from "./panels/board.js";
import { ComparePanel } from "./panels/compare.js";
import { ExamplesPanel } from "./panels/examples.js";
import { RulesPanel } from "./panels/rules.js";
import { TryPanel } from "./panels/try.js";
import { Problems } from "./problems.js";
import { openShareDialog } from "./sharing.js";
import { Tabs } from "./tabs.js";
import { dropSecondTaps, followKeyboard, untilReleased } from "./touch.js";

export class Editor {
  /** The latest answer about the text. Its parts from before an error stay, for the panels. */
  known = {};
  #changes = Promise.resolve();
  #waitingChanges = 0;

  /** `signal` tells when the screen has closed. */
  constructor(rulesets, language, signal) {
    Object.assign(this, { rulesets, language, signal });
    this.draft = new OpenDraft(signal, () => this.#follow());
    this.code = new Code(this.draft, this, () => this.#edited());
    this.checker = new Checker(this, (report) => this.#show(report));
    this.problems = new Problems(this);
    this.panels = {
      rules: new RulesPanel(this),
      try: new TryPanel(this),
      board: new BoardPanel(this),
      examples: new ExamplesPanel(this),
      compare: new ComparePanel(this),
    };
    const { rules, ...others } = this.panels;
    this.tabs = new Tabs({ rules, text: this.code, ...others }, signal, () =>
      this.problems.wrote(null),
    );
    this.element = h("main.editor", {}, this.#header(), this.tabs.parts, this.problems.element);
    this.released = untilReleased(this.element, signal);
    followKeyboard(this.element, signal);
    acceptDrops(signal);
    dropSecondTaps(signal);
    draftEvents.addEventListener("sent", () => this.problems.showSaving(this.draft), { signal });
    signal.addEventListener("abort", () => this.code.close());
    this.#showDraft();
    this.checker.now();
  }

  poll() {
    if (this.checker.wasCutOff) this.checker.now();
    this.panels.compare.poll();
    return this.draft.follow();
  }

  goTo(line, column) {
    this.tabs.show("text");
    this.code.goTo(line, column);
  }

  /** Has the server make one change to the text. Gives the lines written, or null if refused. */
  change(change, onrefusal = (message) => this.problems.refuse(message)) {
    this.#waitingChanges += 1;
    this.#changes = this.#changes.then(async () => {
      try {
        return await this.#apply(change);
      } catch (error) {
        onrefusal(capital(error.message));
        return null;
      } finally {
        this.#waitingChanges -= 1;
        this.checker.now();
      }
    });
    return this.#changes;
  }

  async #apply(change) {
    const draft = this.code.text;
    const { text } = await post(["draft", "change"], { draft, change });
    if (draft !== this.code.text) return this.#apply(change); // typed over in the meantime
    const written = this.code.rewrite(text);
    this.problems.wrote(written);
    return written;
  }

  #header() {
    const tool = (label, picture, onclick) =>
      h(
        `button.bare.${label.toLowerCase()}`,
        { onclick, "aria-label": label, title: label },
        icon(picture),
      );
    this.name = h("span");
    this.undo = tool("Undo", "undo", () => this.code.undo());
    this.redo = tool("Redo", "undo", () => this.code.redo());
    this.play = h(
      "button.primary",
      { onclick: reporting(() => this.#play()) },
      icon("play"),
      "Play",
    );
    const onclick = reporting(() => openDraftsDialog(this.draft, this.rulesets));
    return h(
      "header",
      {},
      h("h1.unseen", {}, "Rule editor"),
      h(
        "button.drafts",
        { onclick, "aria-haspopup": "dialog" },
        h("small", {}, "Drafts"),
        this.name,
      ),
      this.undo,
      this.redo,
      tool("Share", "upload", () => openShareDialog(this.draft)),
      this.play,
    );
  }

  async #play() {
    await this.#changes;
    await this.draft.restore();
    location.hash = `#/draft/${this.draft.id}`;
  }

  #edited() {
    this.draft.save(this.code.text, this.code.history);
    this.problems.wrote(null);
    this.#showDraft();
    this.checker.soon();
  }

  /** Another tab has changed the draft. */
  #follow() {
    this.code.begin(this.draft);
    this.#showDraft();
    this.checker.soon();
  }

  #showDraft() {
    this.name.textContent = this.draft.name;
    this.undo.disabled = !this.code.canUndo;
    this.redo.disabled = !this.code.canRedo;
    this.problems.showSaving(this.draft);
    this.panels.compare.textChanged();
  }

  async #show(report) {
    await this.released();
    if (this.#waitingChanges || report.text !== this.code.text) return;
    this.code.mark(this.problems.show(report));
    if (report.hasTrials) return;
    this.known = { ...this.known, ...report };
    this.play.disabled = report.faults.length > 0;
    for (const panel of Object.values(this.panels)) panel.show(report);
    this.tabs.flag(
      "examples",
      report.examples?.some(({ faults }) => faults.length > 0),
    );
  }
}
