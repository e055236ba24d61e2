// The controls for a rule's or a plugin's options.

import { h } from "../../dom.js";
import { optionField } from "../../match/options.js";
import { spoken } from "../../words.js";
import { chip, labelled, numbersIn, textField } from "../parts.js";

const MOST_CHIPS = 12;

export function optionRows({ name, hook, options, schema }, dice, set) {
  const rows = Object.entries(schema).map(([option, about]) => {
    const [key, value] = [`${name} ${option}`, options[option]];
    const send = (changed) => set(option, changed);
    const { description, ...shape } = about;
    const label = description ?? spoken(option);
    if (about.items?.type === "integer") {
      const rolls = option === "faces" && dice ? rollsOf(dice, value) : [];
      if (rolls.length && rolls.length <= MOST_CHIPS) return chips(key, label, rolls, value, send);
      const attributes = { value: value.join(", "), "data-key": key };
      return labelled(
        label,
        textField(attributes, (text) => send(numbersIn(text))),
      );
    }
    // A rule gives an option a label, where a plugin gives it a sentence.
    const field = hook
      ? optionField(label, shape, value, send)
      : optionField(option, about, value, send);
    field.querySelectorAll("input, select").forEach((control, index) => {
      Object.assign(control.dataset, { key: `${key} ${index}`, isSent: "true" });
    });
    return field;
  });
  return rows.length > 0 && h("div.rule-options", {}, rows);
}

const rollsOf = ({ faces }, chosen) => [...new Set([...faces, ...chosen])].sort(rising);

const rising = (one, other) => one - other;

function chips(key, label, rolls, value, send) {
  const chosen = new Set(value);
  const toggle = (roll, button) => {
    if (!chosen.delete(roll)) chosen.add(roll);
    button.ariaPressed = String(chosen.has(roll));
    send([...chosen].sort(rising));
  };
  const buttons = rolls.map((roll) =>
    chip(String(roll), chosen.has(roll), {
      "data-key": `${key} ${roll}`,
      onclick: ({ currentTarget }) => toggle(roll, currentTarget),
    }),
  );
  return h("div.pills.faces", { role: "group", "aria-label": label }, buttons);
}
