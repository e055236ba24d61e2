// What the server found in a draft: its faults, its examples' results, and a comparison.

import { capital, counted, drawing, h } from "../dom.js";
import { icon } from "../icons.js";
import { faultText } from "../notices.js";

export const isInDraft = (fault) => fault.file === "your draft" && fault.line > 0;

export const failures = ({ examples = [] }) => examples.filter(({ faults }) => faults.length > 0);

export function headline(report) {
  if (report.faults.length) return counted(report.faults.length, "error");
  const [failed, all] = [failures(report).length, report.examples.length];
  if (failed) return `${failed} of ${counted(all, "example")} failed`;
  return all ? `No errors, ${counted(all, "example")} passed` : "No errors";
}

export function faultList(faults, goTo) {
  const item = (fault) => {
    if (!isInDraft(fault)) return h("li", {}, h("pre", {}, faultText(fault)));
    const onclick = () => goTo(fault.line, fault.column);
    const place = h("button.link", { onclick }, `Line ${fault.line}`);
    return h("li", {}, place, h("pre", {}, capital(fault.message)));
  };
  return faults.length > 0 && h("ul.faults", {}, faults.map(item));
}

export function exampleList(examples, goTo) {
  const item = ({ name, line, faults, board }) =>
    h(
      faults.length ? "li.failed" : "li.passed",
      {},
      icon(faults.length ? "close" : "check"),
      h("button.link", { onclick: () => goTo(line) }, name),
      h("span.unseen", {}, faults.length ? "failed" : "passed"),
      faultList(faults, goTo),
      board && drawing(board),
    );
  const none = h("small", {}, "Add some under examples, and they run as you type.");
  return [
    h("h2", {}, "Examples"),
    examples.length ? h("ul.examples", {}, examples.map(item)) : none,
  ];
}

export function comparisonReport({ variants, differences, plot }) {
  const [parent] = variants;
  const cut = variants
    .filter(({ unfinished }) => unfinished)
    .map(({ ruleset, unfinished }) =>
      h("li.real", {}, `${ruleset}: ${counted(unfinished, "game")} cut short`),
    );
  const findings = differences.map(({ says, real }) =>
    h(real ? "li.real" : "li", {}, capital(says)),
  );
  return [
    h("h2", {}, `Against ${parent.ruleset}`),
    h("small", {}, `${counted(parent.games, "game")} of each, between random players.`),
    drawing(plot),
    h("ul.findings", {}, cut, findings),
  ];
}
