// A form that makes a rule of a moment and an outcome, and shows the hook that it will write.

import { fill, h } from "../../dom.js";
import { openDialog } from "../../notices.js";
import { labelled, menu, refill } from "../parts.js";

const UNWRITTEN = { name: "our rule", says: "Say here what the rule does.", hook: "on" };
const SHOWN_BLANKS = { tag: "tagged", face: "certain number", steps: "some" };

export function openNewRule(bench) {
  const { moments, outcomes } = bench.language;
  const tags = Object.keys(bench.known.board?.tags ?? {});
  const faces = bench.known.dice?.faces ?? [1, 2, 3, 4, 5, 6];
  const offered = moments.filter(({ hook }) => tags.length || !hook.includes("{tag}"));
  const blanks = { tag: tags.includes("star") ? "star" : tags[0], face: faces.at(-1), steps: 5 };
  let [moment, outcome] = [offered[0], outcomes[0]];
  const [form, preview] = [h("div.form"), h("div.preview", { "aria-live": "polite" })];

  const rule = () => ({
    name: filled(`${moment.name}_${outcome.name}`, blanks),
    says: filled(`When ${moment.says}, ${outcome.says}.`, blanks),
    hook: filled(`${moment.hook} then ${outcome.hook}`, blanks),
  });
  const showRule = () => fill(preview, h("strong", {}, rule().says), h("code", {}, rule().hook));
  const choice = (label, things, chosen, choose) => {
    const choices = things.map((thing) => [thing, filled(`${thing.says ?? thing}`, SHOWN_BLANKS)]);
    const onchange = (thing) => {
      choose(thing);
      draw();
    };
    return labelled(label, menu({ "data-key": label }, choices, chosen, onchange));
  };
  const setBlank = (name) => (value) => Object.assign(blanks, { [name]: value });
  const oninput = ({ target }) => {
    blanks.steps = Math.max(1, Math.round(target.valueAsNumber) || 1);
    showRule();
  };
  const draw = () => {
    const fitting = outcomes.filter(({ phases }) => phases.includes(moment.phase));
    if (!fitting.includes(outcome)) [outcome] = fitting;
    refill(
      form,
      choice("When", offered, moment, (picked) => {
        moment = picked;
      }),
      moment.hook.includes("{tag}") && choice("Tag", tags, blanks.tag, setBlank("tag")),
      moment.hook.includes("{face}") && choice("Number", faces, blanks.face, setBlank("face")),
      choice("Then", fitting, outcome, (picked) => {
        outcome = picked;
      }),
      outcome.hook.includes("{steps}") &&
        labelled("Steps", h("input", { type: "number", min: 1, value: blanks.steps, oninput })),
    );
    showRule();
  };

  const add = async () => {
    dialog.close();
    await bench.change({ do: "add", ...rule() });
  };
  const writeByHand = async () => {
    dialog.close();
    const written = await bench.change({ do: "add", ...UNWRITTEN });
    if (!written) return;
    bench.goTo(written.line);
    bench.code.goToHook(written.line, true);
  };
  draw();
  const dialog = openDialog(
    "new-rule",
    "Add a rule",
    form,
    preview,
    h("small", {}, "A new rule cannot allow what another forbids. For that, change the other."),
    h(
      "footer",
      {},
      h("button", { onclick: writeByHand }, "Type my own"),
      h("button.primary", { onclick: add }, "Add this"),
    ),
  );
}

const filled = (text, blanks) =>
  text.replace(/\{(\w+)\}/g, (_, name) => blanks[name]).replace(/\ba (?=[aeio8]|11\b)/g, "an ");
