// The words that fit a place in a hook. Their phases and meanings come from the server.

import { fold } from "../parts.js";
import { inserting } from "./inserting.js";
import { cardsOf } from "./key_help.js";
import { isDefinition, isScore } from "./scanning.js";

// The grammar's own words, which no table of the server's has.
const KEYWORDS = new Map([
  ["on", "Begins a hook, and is followed by its phase."],
  ["if", "Only when this holds."],
  ["then", "What happens."],
  ["else", "What happens otherwise; or the other value, as in `(3 if roll.doubles else 0)`."],
  ["for", "Once for each member of a set: `for p in player.pieces`."],
  ["and", "Both must hold."],
  ["or", "Either may hold."],
  ["not", "The opposite."],
  ["==", "Is equal to."],
  ["!=", "Is not equal to."],
  [">", "Is more than."],
  ["<", "Is less than."],
  ["is", "The step's square has this tag: `move.target is star`."],
  ["in", "Is one of these: `roll.total in (1, 6)`."],
]);
const AFTER_A_VALUE = ["then", "and", "or", "==", "!=", ">", "<", "is", "in"];
const ENDS_IN_A_VALUE = /[\w)]\s+$(?<!\b(?:if|in|and|or|not|to|with|by|of|else)\s+)/;
const BEFORE_A_CARD = /\bcard\s+(is\s+(not\s+)?|[=!]=\s*|(not\s+)?in\s*\((\s*\w+\s*,)*\s*)$/;
const ANY_PHASE = "define"; // a definition may be used in any
const READABLE = ["integer", "boolean"];
const OWNERS = { player: ["player"], piece: ["piece", "victim", "last"] };

/** `before` is the hook's text up to the cursor. */
export function hookOptions(before, path, knowledge) {
  const { language } = knowledge;
  if (/#.*$/.test(before)) return null;
  const { phase, clause } = latestHook(before, path);
  const typed = clause.match(/[\w.]*$/)[0];
  const lead = clause.slice(0, clause.length - typed.length);
  const offer = (options, text = typed) => (/^\d/.test(text) ? null : { typed: text, options });
  const phases = (start) =>
    Object.entries(language.phases).map(([name, says]) => onward(start + name, says));
  const keywords = (names) => offer(names.map((name) => onward(name, KEYWORDS.get(name))));

  if (!phase) return /\bon\s+$/.test(lead) ? offer(phases("")) : offer(phases("on "));
  if (!lead.trim() && !["score", ANY_PHASE].includes(phase)) return keywords(["if", "then", "for"]);
  const effect = latestEffect(clause);
  if (effect !== null) {
    const effects = effectOptions(phase, language);
    if (effects.some(({ label }) => label.startsWith(effect))) return offer(effects, effect);
    if (/\n\s*$/.test(lead)) return offer(phases("on "));
    if (/^ask $/.test(effect.slice(0, effect.length - typed.length)))
      return offer(questionsOf(knowledge.known));
    if (/^e(l|ls|lse)$/.test(typed) && ENDS_IN_A_VALUE.test(lead)) return keywords(["else"]);
    if (!typed) return null;
  }
  if (/\bmove\.uses\(\s*$/.test(lead)) return offer(branchesOf(knowledge.known));
  if (BEFORE_A_CARD.test(lead)) return offer(cardsOf(knowledge.known));
  if (/\bis\s+(not\s+)?$/.test(lead)) return offer(namesAfterIs(lead, knowledge.known));
  if (effect === null && ENDS_IN_A_VALUE.test(lead)) return keywords(AFTER_A_VALUE);
  const fits = ({ phases }) => phase === ANY_PHASE || (phases?.includes(phase) ?? true);
  const cells = /^[a-z]{1,3}\d+$/.test(typed) ? cellsOf(knowledge.known) : []; // too many to list
  return offer([
    ...cells,
    ...wordsOf(path, knowledge).filter(fits),
    ...cardsOf(knowledge.known),
    onward("not", KEYWORDS.get("not")),
  ]);
}

export function explainInHook(word, before, after, path, knowledge) {
  const { language } = knowledge;
  const named = (name, says) => says && `\`${name}\`: ${says}`;
  if (/(?<!\bplay\s+)\bon\s+$/.test(before)) return named(`on ${word}`, language.phases[word]);
  const effect = latestEffect(latestHook(before + word, path).clause);
  for (const [spelling, { meaning }] of Object.entries(effect ? language.effects : {})) {
    const opening = spelling.replace(/ [A-Z].*/, "");
    const isIt = opening.startsWith(effect) && `${effect}${after}`.startsWith(opening);
    if (isIt) return named(spelling, meaning);
  }
  const { known } = knowledge;
  const names = [
    /\bmove\.uses\(\s*$/.test(before) ? branchesOf(known) : [],
    BEFORE_A_CARD.test(before) ? cardsOf(known) : [],
    wordsOf(path, knowledge),
    namesAfterIs("", known),
    questionsOf(known),
    cellsOf(known),
    cardsOf(known),
  ].flat();
  const attribute = word.includes(".") && `piece.${word.split(".").at(-1)}`;
  const found = [word, attribute].map((name) =>
    names.find((one) => (one.name ?? one.label) === name),
  );
  return named(word, (found[0] ?? found[1])?.detail ?? KEYWORDS.get(word));
}

/** The phase of the hook that is being written, and its text after that. */
function latestHook(text, path) {
  const plain = text.replace(/#.*/g, "");
  if (isScore(path)) return { phase: "score", clause: plain };
  if (isDefinition(path)) return { phase: ANY_PHASE, clause: plain };
  const start = [...plain.matchAll(/(?<!\bplay\s+)\bon\s+(?:(\w+)(?=\s))?/g)].at(-1);
  const phase = start?.[1]?.toLowerCase();
  return { phase, clause: phase ? plain.slice(start.index + start[0].length) : plain };
}

/** The text of the effect that is being written; null before `then`. */
function latestEffect(clause) {
  const [, effects] = clause.split(/\bthen\s/);
  return (
    effects
      ?.split(/(?:,|\belse\s)(?![^(]*\))/)
      .at(-1)
      .trimStart() ?? null
  );
}

function effectOptions(phase, { effects }) {
  const fitting = Object.entries(effects).filter(([, { phases }]) => phases.includes(phase));
  return fitting.map(([label, { meaning }]) => withBlanks(label, meaning));
}

const questionsOf = ({ outline }) =>
  (outline?.questions ?? []).map((label) => ({ label, detail: "A question." }));

const branchesOf = ({ board }) =>
  (board?.branches ?? []).map(({ name, through }) => ({
    label: name,
    detail: `A branch, from ${through[0]} to ${through.at(-1)}.`,
  }));

const cellsOf = ({ board }) =>
  Object.keys(board?.squares ?? {}).map((label) => ({ label, detail: "A square." }));

function namesAfterIs(lead, { board, outline }) {
  if (/\bquestion\s+is\s+(not\s+)?$/.test(lead)) return questionsOf({ outline });
  if (/\bmove\.way\s+is/.test(lead)) {
    const offers = outline?.rules.flatMap(({ hook }) => [
      ...hook.matchAll(/(?:\bthen|\belse|,)\s+offer\s+(\w+)/g),
    ]);
    return [...new Set(offers?.map(([, way]) => way))].map((label) => ({ label }));
  }
  return [
    ...Object.entries(board?.tags ?? {}).map(([label, squares]) => ({
      label,
      detail: `A tag, on ${squares.slice(0, 8).join(", ") || "no square"}${squares[8] ? "…" : "."}`,
    })),
    { label: "home", detail: "The last step." },
    ...Object.keys(board?.players ?? {}).map((label) => ({ label, detail: "A player." })),
  ];
}

/** The words that a hook can read. Each has the `phases` that know it, unless all do. */
function wordsOf(path, { language, known }) {
  const attributes = Object.entries(language.attributes).flatMap(([kind, owned]) =>
    OWNERS[kind].flatMap((owner) =>
      Object.entries(owned).map(([attribute, word]) => {
        const name = `${owner}.${attribute}`;
        const phases = word.phases.filter((it) => language.words[owner].phases.includes(it));
        return described([name, { ...word, spelling: name, phases }]);
      }),
    ),
  );
  const reducers = Object.entries(language.reducers).map(([name, reducer]) =>
    described([name, { ...reducer, spelling: `${name}(VALUE for p in SET)` }]),
  );
  const words = Object.entries(language.words).map(described);
  return [
    ...ownWords(path, known.outline),
    ...words.sort((one, other) => rank(one) - rank(other)),
    ...attributes,
    ...reducers,
    ...pluginWords(known.outline),
  ];
}

const described = ([name, { spelling, kind, meaning, phases }]) => ({
  ...withBlanks(spelling, `${meaning} (${kind})`),
  name,
  phases,
});

/** A rule is most often about the move, and next about the roll. */
const rank = ({ name }) => (name.startsWith("move.") ? 0 : name.startsWith("roll.") ? 1 : 2);

/** The rule's own options, the file's definitions, and the variables of every rule that is on. */
function ownWords(path, outline) {
  const rules = outline?.rules ?? [];
  const own = rules.find(({ name }) => fold(name) === path[path.indexOf("rules") + 1]);
  const options = Object.entries(own?.schemas ?? {}).map(([label, { title }]) => ({
    label,
    detail: title ?? "An option of this rule.",
  }));
  const variables = rules
    .filter(({ enabled }) => enabled)
    .flatMap(({ name, state }) => state.map((label) => ({ label, detail: `Kept by ${name}.` })));
  const onSquares = variables
    .filter(({ label }) => label.startsWith("square."))
    .flatMap((it) => ["piece", "move"].map((owner) => ({ ...it, label: `${owner}.${it.label}` })));
  return [
    ...options,
    ...Object.entries(outline?.definitions ?? {}).map(defined),
    ...variables,
    ...onSquares,
  ];
}

/** A definition's parameters are blanks to fill in. A table takes a number. */
function defined([heading, body]) {
  const label = body.startsWith("{") ? `${heading}(N)` : heading;
  const apply = inserting(label.replace(/(?<=[(,]\s*)\w+/g, "#{$&}"));
  return { label, apply, name: fold(heading.replace(/\s*\(.*/, "")), detail: `Defined as ${body}` };
}

/** The words of the plugins that are on, and those of their options that a hook can read. */
function pluginWords(outline) {
  const plugins = outline?.plugins.filter(({ enabled }) => enabled) ?? [];
  return plugins.flatMap(({ name, words, schemas }) => [
    ...Object.entries(words).map(described),
    ...Object.entries(schemas)
      .filter(([, { type, items }]) => READABLE.includes(type) || items?.type === "integer")
      .map(([option, { description }]) => ({
        label: `${name}.${option}`,
        detail: description ?? `An option of ${name}.`,
      })),
  ]);
}

/** A completion whose capitals are blanks to fill in, and Tab goes from one to the next. */
const withBlanks = (label, detail) => ({
  label,
  detail,
  apply: inserting(label.replace(/\b[A-Z]+\b/g, "#{$&}")),
});

/** A completion that something must follow, which is offered at once. */
const onward = (label, detail) => ({
  label,
  detail: detail.replaceAll("`", ""),
  apply: inserting(`${label} `, { goesOn: true }),
});
