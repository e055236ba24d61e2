// Plays the draft against its parent. The run is the server's, and the browser keeps its ticket,
// so it goes on while the page is away.

import { post } from "../../api.js";
import { drawing, h } from "../../dom.js";
import { icon } from "../../icons.js";
import { reporting } from "../../notices.js";
import { forget, randomId, recall, remember } from "../../storage.js";
import { capital, counted } from "../../words.js";
import { comparisonKey } from "../drafts.js";
import { refill, withCode } from "../parts.js";

// Each draft's latest run is `{ticket, text}`, and later its `result` or `error`.
const isRunning = (run) => run && !run.result && !run.error;

export class ComparePanel {
  element = h("div.comparison");
  #awaited = null;

  constructor(editor) {
    this.editor = editor;
    this.poll();
  }

  get #key() {
    return comparisonKey(this.editor.draft);
  }

  show({ faults, has_parent }) {
    this.obstacle =
      (faults.length > 0 && "Fix the errors first.") ||
      (!has_parent && "This draft extends nothing, so there is nothing to compare it with.");
    this.isChecked = true;
    this.opened();
  }

  textChanged() {
    if (this.editor.tabs.shown === "compare") this.opened();
  }

  /** Takes up a run that another page began, or that the table dropped when it went away. */
  poll() {
    const run = recall(this.#key, null);
    if (isRunning(run) && run.ticket !== this.#awaited) this.#await(run);
  }

  opened() {
    const { draft, known } = this.editor;
    const run = recall(this.#key, null);
    const parent = known.outline?.parent ?? "the game that it extends";
    const about = `How does it play? This sets many games of the draft against as many of ${parent}.`;
    const disabled = !this.isChecked || Boolean(this.obstacle);
    const start = { onclick: () => this.#start(), disabled, "data-key": "run" };
    const cancel = { onclick: reporting(() => this.#cancel(run)), "data-key": "run" };
    if (isRunning(run)) {
      const doing = `Playing ${draft.name} and its parent. You can leave this page meanwhile.`;
      const bar = h("progress", { "aria-label": "Comparing" });
      return refill(
        this.element,
        h("p", { role: "status" }, doing),
        bar,
        h("button", cancel, "Cancel"),
      );
    }
    refill(
      this.element,
      h("p", {}, about),
      h("button.primary", start, icon("plot"), run?.result ? "Compare again" : "Compare"),
      this.obstacle && h("small", {}, this.obstacle),
      run?.error && h("p.refusal", { role: "alert" }, withCode(run.error)),
      run?.result &&
        run.text !== draft.text &&
        h("p.outdated", {}, "The draft has changed since this."),
      run?.result && findings(run.result),
    );
  }

  #start() {
    const run = { ticket: randomId(), text: this.editor.draft.text };
    remember(this.#key, run);
    this.#await(run);
    this.opened();
  }

  async #cancel({ ticket }) {
    await post(["draft", "compare", "cancel"], { ticket });
    forget(this.#key);
    this.opened();
  }

  async #await(run) {
    this.#awaited = run.ticket;
    const ending = await post(["draft", "compare"], { draft: run.text, ticket: run.ticket }).then(
      (result) => ({ result }),
      (error) => error.status !== 0 && { error: error.message },
    );
    this.#awaited = null;
    if (ending && recall(this.#key, null)?.ticket === run.ticket)
      remember(this.#key, { ...run, ...ending });
    this.opened();
  }
}

function findings({ variants: [parent, draft], differences, measures, plot }) {
  const row = ({ name, title, means, figures }) => {
    const { real, finding } = differences.find(({ measure }) => measure === name) ?? {};
    const verdict = finding && h("span.finding", {}, capital(finding));
    return h(
      real ? "tr.real" : "tr",
      {},
      h("th", {}, title, h("small", {}, means), verdict),
      figures.map((figure) => h("td", {}, figure)),
    );
  };
  const column = ({ ruleset, players }) =>
    h("th", {}, ruleset, h("small", {}, counted(players.length, "player")));
  const head = h("tr", {}, h("td"), column(parent), column(draft));
  const method =
    `${counted(parent.games, "game")} of each, between players who move at random. ` +
    "“No clear change” means that luck alone could give such a gap.";
  return [
    h("table.findings", {}, head, measures.map(row)),
    h("small", {}, method),
    plot && [h("h3", {}, "How long the games were"), drawing(plot)],
  ];
}
