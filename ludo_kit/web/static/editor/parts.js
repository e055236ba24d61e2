// Small parts that several panels use.

import { fill, h } from "../dom.js";
import { capital } from "../words.js";

/** The form in which the file's names are compared. */
export const fold = (name) =>
  name
    .trim()
    .toLowerCase()
    .replace(/[\s-]+/g, "_");

/** A message of the server's, with its `words in ticks` set as code. */
export const withCode = (message) =>
  (/^[a-z]{1,3}\d+ /.test(message) ? message : capital(message)) // a square's name stays
    .split(/`([^`]*)`/)
    .map((part, index) => (index % 2 ? h("code", {}, part) : part));

/** As `fill`, but the control with the same `data-key` gets the focus, and what was typed. */
export function refill(element, ...children) {
  const before = element.contains(document.activeElement) ? document.activeElement : null;
  const isTyped = before && /text|number/.test(before.type) && before.value !== before.defaultValue;
  fill(element, ...children);
  const key = before?.dataset.key;
  const after = key && element.querySelector(`[data-key="${CSS.escape(key)}"]`);
  if (!after) return;
  if (isTyped && !("isSent" in before.dataset)) after.value = before.value;
  after.focus({ preventScroll: true });
}

/** Notes when a field has handed its text over, after which `refill` shows the server's value. */
export function trackSending(field) {
  field.addEventListener("input", () => delete field.dataset.isSent);
  field.addEventListener("change", () => field.toggleAttribute("data-is-sent", true));
}

/** A field that hands its text over when it is left, or on Enter. */
export function textField(attributes, onchange) {
  const input = h("input", { type: "text", autocomplete: "off", ...attributes });
  trackSending(input);
  input.addEventListener("change", () => onchange(input.value));
  return input;
}

export const refusal = (message) => h("p.refusal", {}, withCode(message));

export const labelled = (label, control) => h("label.labelled", {}, h("span", {}, label), control);

/** `choices` are pairs of a value and its words. */
export function menu(attributes, choices, chosen, onchange) {
  const options = choices.map(([value, words]) =>
    h("option", { value, selected: value === chosen }, words),
  );
  const pick = ({ target }) => onchange(choices[target.selectedIndex][0]);
  return h("select", { ...attributes, onchange: pick }, options);
}

export const chip = (words, isPressed, attributes) =>
  h("button.pill", { "aria-pressed": String(isPressed), ...attributes }, words);

/** Text that is no whole number is passed on, for the server to say what is wrong with it. */
export const numbersIn = (text) =>
  (text.match(/[^\s,;[\]]+/g) ?? []).map((word) =>
    /^-?\d{1,9}$/.test(word) ? Number(word) : word,
  );

/** What happened in a game, with the sentence of each rule that acted. Its effects are folded away. */
export function story(log) {
  const told = new Set(); // a rule acts on each move that is weighed, and is told once
  const plain = ({ rule, says, sentence }) => {
    if (!rule) told.clear();
    if (!rule) return h("li", {}, says);
    if (log.some((line) => !line.rule && line.says.includes(sentence))) return null;
    return !told.has(rule) && told.add(rule) && h("li.applied", {}, sentence);
  };
  const exact = ({ rule, says }) =>
    rule ? h("li.fired", {}, h("code", {}, rule), ` ${says}`) : h("li", {}, says);
  const summary = h("summary", {}, "Each effect, for those who write hooks");
  return h(
    "div.story",
    {},
    h("ol", {}, log.map(plain)),
    log.some(({ rule }) => rule) && h("details", {}, summary, h("ol", {}, log.map(exact))),
  );
}
