// Controls that several screens use.

import { fill, h } from "./dom.js";

export function switchRow({ label, says }, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label.switch", {}, h("span", {}, h("strong", {}, label), h("small", {}, says)), input);
}

/** A row of radio buttons, of which `onchange` is given the picked one's index. */
export function segments(name, label, choices, onchange) {
  const inputs = choices.map((_, index) =>
    h("input.unseen", { type: "radio", name, onchange: () => onchange(index) }),
  );
  const labels = choices.map((words, index) => h("label", {}, inputs[index], words));
  const element = h("div.segments", { role: "radiogroup", "aria-label": label }, labels);
  return { inputs, element };
}

/** A link, and a button that copies it. A page on plain HTTP has no `navigator.clipboard`. */
export function linkRow(url, { isPrimary = false } = {}) {
  const link = h("input", { type: "text", readonly: true, value: url, "aria-label": "Link" });
  const onclick = () => {
    link.select();
    if (document.execCommand("copy")) fill(copy, "Copied");
  };
  const copy = h(isPrimary ? "button.primary" : "button", { onclick }, "Copy link");
  return h("div.field-row", {}, link, copy);
}
