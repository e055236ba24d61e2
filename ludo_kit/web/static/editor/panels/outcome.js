// What the rules made of a trial: the legal moves, each refusal with its rule, and what fired.

import { h } from "../../dom.js";
import { groups } from "../../groups.js";
import { capital } from "../../words.js";
import { menu, story } from "../parts.js";

const MOST_BUTTONS = 8; // for the squares or numbers of one way

export function outcome(panel, view) {
  const { moves, refusals, played, log } = view;
  if (!played && !moves.length) {
    return h(
      "p",
      {},
      `Drag the pieces where you want them, and pick a ${view.dice.copies ? "card" : "roll"}. `,
      "Each square shows its step.",
    );
  }
  const named = (label, card) => (card ? `${label}: ${view.dice.names[card]}` : label);
  const move = ({ text, does, label, card }) =>
    h(
      "button.legal",
      { onclick: () => panel.act(`move ${text}`), "data-key": text },
      h("strong", {}, capital(named(label, card) || does || text)),
      h("small", {}, label && does && !card ? `${text}: ${does}` : text),
    );
  return [
    h(
      "div.pills.prospects",
      {},
      h("strong", {}, view.heading),
      groups(moves, (it) => (it.square !== null || it.number !== null ? it.way : it)).map((some) =>
        some.length > MOST_BUTTONS ? list(panel, some) : some.map(move),
      ),
      rollOn(panel, view),
    ),
    refusals.length > 0 &&
      h(
        "ul.refused",
        {},
        refusals.map((why) => refusedMove(panel.editor, why, view.dice.names)),
      ),
    h(
      "div.pills",
      {},
      h(
        "button.primary",
        { onclick: () => keep(panel, view), "data-key": "keep", "data-once": true },
        "Keep as example",
      ),
      h("button", { onclick: () => panel.back(), "data-key": "back" }, "Back"),
      h("button", { onclick: () => panel.reset() }, "Clear"),
    ),
    log.length > 0 && h("h3", {}, "What happened"),
    story(log),
  ];
}

function list(panel, moves) {
  const [{ label, way }] = moves;
  const choices = [["", `${label}…`], ...moves.map(({ text }) => [text, text])];
  return menu({ "aria-label": label, "data-key": way }, choices, "", (text) =>
    panel.act(`move ${text}`),
  );
}

function rollOn(panel, { awaiting, dice }) {
  const isOffered = awaiting === "roll" && panel.openRoll;
  const words = `Go on to that ${dice.copies ? "card" : "roll"}`;
  return isOffered && h("button.link", { onclick: () => panel.rollOn() }, words);
}

function refusedMove(editor, { heading, says, rule, holder, card }, names) {
  const onclick = () => editor.panels.rules.reveal(rule);
  return h(
    "li",
    {},
    h("strong", {}, card && `${capital(holder)}'s ${names[card]}. `, `${heading} `),
    says,
    " ",
    rule && h("button.link", { onclick }, "Show this rule"),
  );
}

function keep({ editor }, { scene, played }) {
  editor.change({ do: "keep", scene: { ...scene, play: scene.play.slice(0, played) } });
}
