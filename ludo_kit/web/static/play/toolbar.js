// The buttons under the dock, and the dialogs that they open.

import { apiUrl, request } from "../api.js";
import { capital, download, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { switchRow } from "../match/switches.js";
import { recall, remember } from "../memory.js";
import { openDialog, reporting } from "../notices.js";
import { SPEEDS } from "./motion.js";

const KEYS = "Keys: R rolls, 1 to 9 play a move, D picks the other die, H hints and U undoes.";
const FORCED = {
  label: "Play forced moves",
  says: "When only one move is legal, it plays itself.",
};

const label = (button, picture, text) => fill(button, icon(picture), h("span", {}, text));
const tool = (picture, text, onclick) => label(h("button", { onclick }), picture, text);

export class Toolbar {
  /** `hands` has `undo`, `hint` and `togglePause`. */
  constructor(table, hands) {
    this.undo = tool("undo", "Undo", hands.undo);
    this.hint = tool("hint", "Hint", hands.hint);
    this.pause = tool("pause", "Pause", hands.togglePause);
    this.hasPeople = table.players.some((player) => !player.bot);
    this.element = h(
      "div.toolbar",
      { role: "group", "aria-label": "Tools" },
      this.undo,
      this.hint,
      this.pause,
      tool("rules", "Rules", () => showRulebook(table)),
      tool(
        "download",
        "Save",
        reporting(() => save(table)),
      ),
      muteButton(),
      tool("settings", "Speed", showSettings),
    );
  }

  show({ canUndo, canHint, isPaused }) {
    this.undo.ariaDisabled = String(!canUndo);
    this.hint.ariaDisabled = String(!canHint);
    this.pause.hidden = this.hasPeople && !isPaused;
    this.hint.hidden = !this.pause.hidden;
    label(this.pause, ...(isPaused ? ["play", "Resume"] : ["pause", "Pause"]));
  }
}

function muteButton() {
  const show = () => label(button, ...(recall("muted") ? ["muted", "Unmute"] : ["sound", "Mute"]));
  const onclick = () => {
    remember("muted", !recall("muted"));
    show();
  };
  const button = h("button", { onclick });
  return show();
}

function showRulebook(table) {
  const src = apiUrl("games", table.id, "rulebook");
  openDialog("rulebook", "Rulebook", h("iframe", { src, title: `The rules of ${table.name}` }));
}

async function save(table) {
  const response = await request(["games", table.id, "save"]);
  download(table.name, ".json", await response.blob());
}

function showSettings() {
  const speeds = Object.keys(SPEEDS).map((speed) => {
    const checked = speed === recall("speed", "normal");
    const onchange = () => remember("speed", speed);
    const input = h("input.unseen", { type: "radio", name: "speed", checked, onchange });
    return h("label", {}, input, capital(speed));
  });
  openDialog(
    "settings",
    "Speed",
    h("div.segments", { role: "radiogroup", "aria-label": "Speed" }, speeds),
    switchRow(FORCED, recall("forced", false), (on) => remember("forced", on)),
    h("small.keys", {}, KEYS),
  );
}
