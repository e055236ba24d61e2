// A switch with its sentence, and a choice of two.

import { h } from "./dom.js";

export function switchRow({ label, says }, checked, onchange) {
  const input = h("input", { type: "checkbox", role: "switch", checked });
  input.addEventListener("change", () => onchange(input.checked));
  return h("label.switch", {}, h("span", {}, h("strong", {}, label), h("small", {}, says)), input);
}

/** For a switch that names its two sides. The inputs are those for off and for on. */
export function sidePicker({ name, label, sides }, onchange) {
  const inputs = [false, true].map((isOn) =>
    h("input.unseen", { type: "radio", name: `side.${name}`, onchange: () => onchange(isOn) }),
  );
  const labels = [sides.off, sides.on].map((side, index) => h("label", {}, inputs[index], side));
  return {
    inputs,
    element: h("div.segments", { role: "radiogroup", "aria-label": label }, labels),
  };
}
