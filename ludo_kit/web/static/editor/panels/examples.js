// The draft's examples. One that fails shows what it expected beside what is so.

import { fill, h } from "../../dom.js";
import { icon } from "../../icons.js";
import { capital } from "../../words.js";
import { refusal, story } from "../parts.js";
import { figure } from "./sketch.js";

export class ExamplesPanel {
  element = h("div.examples");

  constructor(editor) {
    this.editor = editor;
  }

  show({ examples, board }) {
    this.element.inert = !examples;
    if (!examples) return;
    const about = "An example is a test of your rules. They all run whenever the text changes.";
    const make = h("button", { onclick: () => this.editor.tabs.show("try") }, "Make one under Try");
    const failedFirst = examples.toSorted((one, other) => hasFailed(other) - hasFailed(one));
    const items = failedFirst.map((example) => this.#example(example, board));
    fill(this.element, items.length ? h("ul", {}, items) : [h("p", {}, about), make]);
  }

  #example(example, board) {
    const { name, line, scene } = example;
    const isFailed = hasFailed(example);
    const index = this.editor.known.examples.indexOf(example);
    const change = (verb) => ({
      onclick: () => this.editor.change({ do: verb, index, name }),
      "data-once": true,
    });
    const open = () => this.editor.panels.try.load(scene);
    return h(
      isFailed ? "li.failed" : "li.passed",
      {},
      h(
        "div.heading",
        {},
        icon(isFailed ? "close" : "check"),
        h("button.link.title", { onclick: () => this.editor.goTo(line) }, name),
        h("span.unseen", {}, isFailed ? "failed" : "passed"),
        h("button.link", { onclick: open, "aria-label": `Try ${name}` }, "Try"),
        h("button.bare", { ...change("discard"), "aria-label": `Delete ${name}` }, icon("bin")),
      ),
      isFailed && failure(example, board),
      example.mismatches?.length > 0 && h("button", change("accept"), "Accept the new result"),
    );
  }
}

const hasFailed = ({ faults }) => faults.length > 0;

function failure({ faults, mismatches, expected, actual, log }, board) {
  const position = (title, pieces) => pieces && figure(title, board, { pieces });
  const row = ({ kind, of, expected, actual }) =>
    h("tr", {}, h("th", {}, `${capital(kind)} ${of}`), h("td", {}, expected), h("td", {}, actual));
  const head = h("tr", {}, h("td"), h("th", {}, "Expected"), h("th", {}, "Actual"));
  return [
    mismatches?.length
      ? h("table", {}, head, mismatches.map(row))
      : faults.map(({ message }) => refusal(message)),
    h("div.figures", {}, position("Expected", expected), position("Actual", actual)),
    log && story(log),
  ];
}
