// An option of a rule or a plugin as a form field, made from its JSON Schema. The server judges the value.

import { h } from "../dom.js";
import { spoken } from "../words.js";

const isScalar = (schema) => schema.type !== "object" && schema.type !== "array";

export function optionField(name, schema, value, onchange) {
  const says = schema.description && h("small", {}, schema.description);
  const title = h("span", {}, h("strong", {}, schema.title ?? spoken(name)), says);
  if (schema["x-choices"]) return choices(title, schema["x-choices"], value, onchange);
  const entries = schema.type === "object" ? Object.entries(value) : [];
  if (!entries.length || !isScalar(schema.additionalProperties)) {
    return h("label.switch", {}, title, control(schema, value, onchange));
  }
  const mapping = { ...value };
  const fields = entries.map(([key, item]) => {
    const set = (changed) => onchange(Object.assign(mapping, { [key]: changed }));
    return h("label", {}, spoken(key), control(schema.additionalProperties, item, set));
  });
  const group = { role: "group", "aria-label": spoken(name) };
  return h("div.mapping", group, title, h("div", {}, fields));
}

/** Checkboxes for a few numbers, of which at least one stays ticked. */
function choices(title, numbers, chosen, onchange) {
  const boxes = numbers.map((number) =>
    h("input.unseen", { type: "checkbox", checked: chosen.includes(number) }),
  );
  const onclick = (event) => {
    const picked = numbers.filter((_, index) => boxes[index].checked);
    if (picked.length) onchange(picked);
    else event.preventDefault();
  };
  for (const box of boxes) box.addEventListener("click", onclick);
  const buttons = boxes.map((box, index) => h("label", {}, box, `${numbers[index]}`));
  const group = { role: "group", "aria-label": title.firstChild.textContent };
  return h("div.mapping", group, title, h("p.numbers", {}, buttons));
}

function control(schema, value, onchange) {
  const [element, read] = controlAndReader(schema, value);
  element.addEventListener("change", () => onchange(read(element)));
  return element;
}

function controlAndReader(schema, value) {
  if (schema.enum) {
    const options = schema.enum.map((item) => h("option", { selected: item === value }, `${item}`));
    return [h("select", {}, options), (select) => schema.enum[select.selectedIndex]];
  }
  if (schema.type === "boolean") {
    return [h("input", { type: "checkbox", role: "switch", checked: value }), (box) => box.checked];
  }
  if (schema.type === "string") return [h("input", { type: "text", value }), (box) => box.value];
  if (isScalar(schema)) {
    const step = schema.type === "integer" ? 1 : "any";
    const input = h("input", {
      type: "number",
      value,
      step,
      min: schema.minimum,
      max: schema.maximum,
    });
    return [input, (box) => (box.value === "" ? "" : box.valueAsNumber)];
  }
  if (schema.items?.type === "integer") {
    const read = (box) => (box.value.match(/[^\s,[\]]+/g) ?? []).map(parsed);
    return [h("input", { type: "text", value: value.join(", ") }), read];
  }
  return [h("input", { type: "text", value: JSON.stringify(value) }), (box) => parsed(box.value)];
}

function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
