// The strip that is always in sight: errors, warnings, failed examples, and what was just written.

import { fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { capital, counted } from "../words.js";
import { downloadDraft } from "./draft_files.js";
import { withCode } from "./parts.js";

export class Problems {
  #status = h("p.verdict", { role: "status" }, "Checking…");
  #written = h("div.written", { role: "status" });
  #saving = h("div.unkept", { role: "alert" });
  #list = h("ul", { "aria-label": "Problems" });
  element = h("footer.problems.card", {}, this.#saving, this.#written, this.#status, this.#list);

  constructor(editor) {
    this.editor = editor;
  }

  /** Gives the problems that it lists, each with its `severity`. */
  show(report) {
    const { faults, warnings = [], examples = [] } = report;
    const failed = examples.filter((example) => example.faults.length > 0);
    const ofExample = ({ name, faults: [first], line }) => ({
      ...first,
      ...(!first.line && { line, column: 1 }),
      message: `Example “${name}”: ${first.message.replace(/\n/g, ";").replace(/ +/g, " ")}`,
      isExample: true,
    });
    const problems = [
      ...[...faults, ...failed.map(ofExample)].map((fault) => ({ ...fault, severity: "error" })),
      ...warnings.map((fault) => ({ ...fault, severity: "warning" })),
    ];
    const worst = problems[0]?.severity ?? "none";
    const isTrying = !report.hasTrials && !faults.length;
    this.element.dataset.worst = worst;
    fill(
      this.#status,
      icon(worst === "none" ? "check" : worst === "error" ? "close" : "hint"),
      h("strong", {}, headline(faults, warnings, failed, examples)),
      isTrying && h("small", { "aria-hidden": "true" }, "testing…"),
    );
    fill(
      this.#list,
      problems.map((problem) => this.#item(problem)),
    );
    return problems;
  }

  /** `written` is `{line, lines}`, or null to clear it. */
  wrote(written) {
    if (!written?.lines.length) return void fill(this.#written);
    const { line, lines } = written;
    const gist = lines.filter((text) => !/^\w+:$/.test(text)); // a section's name says little
    const shown = h("code", {}, gist.join(" ").replace(/\s+/g, " ").trim());
    fill(this.#written, h("button", { onclick: () => this.editor.goTo(line) }, "Wrote ", shown));
  }

  refuse(message) {
    fill(this.#written, h("p.refusal", {}, "Nothing was changed. ", withCode(message)));
  }

  showSaving(draft) {
    if (!draft.whyUnsaved) return void fill(this.#saving);
    if (this.#saving.firstChild) return;
    fill(
      this.#saving,
      h("span", {}, `Not saved yet. ${capital(draft.whyUnsaved)}`),
      h("button", { onclick: () => downloadDraft(draft) }, "Download it"),
    );
  }

  #item({ line, column, message, origin, rules, fix, severity, isExample }) {
    const onclick = ({ currentTarget }) => {
      currentTarget.classList.toggle("unfolded");
      if (line) this.editor.goTo(line, column);
      if (isExample) this.editor.tabs.show("examples");
    };
    return h(
      `li.${severity}${isExample || severity === "warning" ? ".folding" : ""}`,
      {},
      h(
        "button",
        { onclick },
        h("span", {}, line > 0 && h("strong", {}, `Line ${line} `), withCode(message)),
        origin && h("small", {}, origin),
      ),
      severity === "warning" && this.#linkToRule(rules),
      fix &&
        h(
          "button.link",
          { onclick: () => this.editor.change(fix.change), "data-once": true },
          fix.label,
        ),
    );
  }

  /** An inherited rule that a warning blames is where the fix usually lies. */
  #linkToRule(blamed = []) {
    const { known, panels } = this.editor;
    const rules = known.outline?.rules ?? [];
    const rule = rules.find(({ name, is_own }) => !is_own && blamed.includes(name));
    const onclick = () => panels.rules.reveal(rule.name);
    return rule && h("button.link", { onclick }, `Show ${rule.name}`);
  }
}

function headline(faults, warnings, failed, examples) {
  if (faults.length) return counted(faults.length, "error");
  const all = counted(examples.length, "example");
  const parts = failed.length
    ? [`${failed.length} of ${all} failed`]
    : ["No errors", examples.length && `${all} passed`];
  return [...parts, warnings.length && counted(warnings.length, "warning")]
    .filter(Boolean)
    .join(", ");
}
