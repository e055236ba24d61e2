// A rule's or a plugin's options, as the match screen's fields, marked so that `refill` keeps them.

import { h } from "../../dom.js";
import { optionField } from "../../match/options.js";
import { trackSending } from "../parts.js";

export function optionRows({ name, options, schemas }, set) {
  const rows = Object.entries(schemas).map(([option, schema]) => {
    const field = optionField(option, schema, options[option], (value) => set(option, value));
    field.querySelectorAll("input, select").forEach((control, index) => {
      control.dataset.key = `${name} ${option} ${index}`;
      trackSending(control);
    });
    return field;
  });
  return rows.length > 0 && h("div.rule-options", {}, rows);
}
