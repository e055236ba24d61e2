// A plain textarea over a painted copy of its text, which shows line numbers, colours and faults.

import { fill, h } from "../dom.js";

const PARTS = /^(\s*(?:- )?)([\w-]+:(?=\s|$))?(.*?)((?<=^|\s)#.*)?$/s;
const WORDS = /\b(on|off|if|then|remove|\d+)\b/;

export class Code {
  #lines = h("div.lines", { "aria-hidden": "true" });
  #painted = [];

  constructor(text, oninput) {
    const plain = {
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
    };
    this.input = h("textarea", { ...plain, "aria-label": "Rule file, in YAML" });
    this.input.addEventListener("input", () => {
      this.#paint();
      oninput(this.text);
    });
    this.input.addEventListener("keydown", (event) => this.#keepIndent(event));
    this.element = h("div.code", {}, h("div.sheets", {}, this.#lines, this.input));
    this.text = text;
  }

  get text() {
    return this.input.value;
  }

  set text(text) {
    this.input.value = text;
    this.#paint();
  }

  markFaults(faults) {
    for (const [index, line] of [...this.#lines.children].entries()) {
      line.classList.toggle(
        "faulty",
        faults.some((fault) => fault.line === index + 1),
      );
    }
    this.input.ariaInvalid = String(faults.length > 0);
  }

  goTo(line, column = 1) {
    const before = this.#painted.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(before + column - 1, before + column - 1);
    this.#lines.children[line - 1]?.scrollIntoView({ block: "center" });
  }

  #paint() {
    const lines = this.text.split("\n");
    while (this.#lines.children.length > lines.length) this.#lines.lastChild.remove();
    const rows = [...this.#lines.children];
    lines.forEach((line, index) => {
      const row = rows[index] ?? this.#lines.appendChild(h("div"));
      if (!rows[index] || line !== this.#painted[index]) fill(row, coloured(line));
    });
    this.#painted = lines;
  }

  /** Tab is left alone, so that a keyboard can always leave the editor. */
  #keepIndent(event) {
    if (event.key !== "Enter" || event.isComposing) return;
    const before = this.text.slice(0, this.input.selectionStart);
    const line = before.slice(before.lastIndexOf("\n") + 1);
    const indent = line.match(/^ */)[0] + (/[:|>]$/.test(line.trimEnd()) ? "  " : "");
    // Unlike setting the value, this keeps the browser's undo.
    if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
  }
}

function coloured(line) {
  const [, indent, key, rest, comment] = line.match(PARTS);
  const isProse = ["says:", "name:", "description:"].includes(key);
  const words = isProse
    ? rest
    : rest.split(WORDS).map((text, n) => (n % 2 ? h("span.word", {}, text) : text));
  return [indent, key && h("span.key", {}, key), words, comment && h("span.comment", {}, comment)];
}
