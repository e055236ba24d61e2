// A board's branches: their list, their marks on the board, and the form that changes one.

import { h, svg } from "../../dom.js";
import { chip, fold, labelled, menu, refusal, textField } from "../parts.js";

const KINDS = [
  ["line", "Along a line"],
  ["hops", "Only these"],
];
const TURNS = [
  ["resting", "Resting pieces"],
  ["passing", "Passing ones too"],
];

/** `choose` is called with a branch's name, or with null. */
export function branchChips(branches, chosen, choose) {
  const button = ({ name, faults }) =>
    chip(faults.length ? `${name} (faulty)` : name, name === chosen, {
      ...(faults.length && { class: "pill is-faulty" }),
      "data-key": `branch ${name}`,
      onclick: () => choose(name === chosen ? null : name),
    });
  const group = { role: "group", "aria-label": "Branches" };
  return branches.length > 0 && h("div.pills", group, branches.map(button));
}

/** Lines over the branch that is being changed, and over each that has a fault. */
export function branchMarks({ branches, squares }, chosen) {
  const mark = ({ links, faults }) => {
    const path = links.map(([from, to]) => `M${squares[from]}L${squares[to]}`).join("");
    const kind = faults.length ? "picked-branch is-faulty" : "picked-branch";
    return svg`<path class="${kind}" d="${path}"/>`;
  };
  return branches.filter((branch) => branch === chosen || branch.faults.length).map(mark);
}

/** `follow` is called with the branch's new name, once it has one. */
export function branchForm(editor, { name, kind, through, turn, both_ways, faults }, follow) {
  const change = async (changes) => {
    const written = await editor.change({ do: "change_branch", name, ...changes });
    if (written && changes.new_name) follow(changes.new_name);
  };
  const field = (key, value, onchange) =>
    textField({ value, autocapitalize: "off", spellcheck: "false", "data-key": key }, onchange);
  const action = (words, onclick) => h("button", { onclick, "data-once": true }, words);
  const bothWays = {
    type: "checkbox",
    checked: both_ways,
    "data-key": "both_ways",
    onchange: ({ target }) => change({ both_ways: target.checked }),
  };
  return [
    faults.map((message) => refusal(message)),
    labelled(
      "Name",
      field("name", name, (text) => change({ new_name: fold(text) })),
    ),
    labelled(
      "Through",
      field("through", through.join(", "), (text) =>
        change({ [kind]: text.match(/[^\s,;[\]]+/g)?.filter((word) => word !== "to") ?? [] }),
      ),
    ),
    labelled(
      "Taken by",
      menu({ "data-key": "turn" }, TURNS, turn, (picked) => change({ turn: picked })),
    ),
    labelled(
      "Its squares",
      menu({ "data-key": "kind" }, KINDS, kind, (picked) => change({ [picked]: through })),
    ),
    h(
      "div.pills",
      {},
      h("label", {}, h("input", bothWays), "Both ways"),
      action("Reverse", () => change({ [kind]: through.toReversed() })),
      action("Remove", () => editor.change({ do: "remove_branch", name })),
    ),
  ];
}
