// The row of tools, such as Undo and Save, and the dialogs that they open.

import { addressOf, blobOf } from "../api.js";
import { segments, switchRow } from "../controls.js";
import { download, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { openDialog, reporting } from "../notices.js";
import { recall, remember } from "../storage.js";
import { capital } from "../words.js";
import { pace, SPEEDS } from "./motion.js";

const keysOf = ({ deck }) => {
  const first = deck?.has_hands
    ? "1 to 9 pick a card, Esc puts it back"
    : `R ${deck ? "draws" : "rolls"}`;
  return `Keys: ${first}, 1 to 9 play a move, H hints and U undoes.`;
};
const FORCED = {
  label: "Play forced moves",
  says: "When only one move is legal, it plays itself.",
};

const BUTTONS = {
  label: "A button for each move",
  says: "Numbers the moves on the board, and lists them under it.",
};

const label = (button, picture, text) => fill(button, icon(picture), h("span", {}, text));
const tool = (picture, text, onclick) => label(h("button", { onclick }), picture, text);

export class Toolbar {
  /** `handlers` has `undo`, `hint`, `togglePause`, `redraw` and `showPlayers`. */
  constructor(table, handlers) {
    this.undo = tool("undo", "Undo", handlers.undo);
    this.hint = tool("hint", "Hint", handlers.hint);
    this.pause = tool("pause", "Pause", handlers.togglePause);
    this.save = tool(
      "download",
      "Save",
      reporting(() => save(table)),
    );
    this.element = h(
      "div.toolbar",
      { role: "group", "aria-label": "Tools" },
      h("a.button.leave", { href: "#/", "aria-label": "New game" }, icon("home"), "Games"),
      this.undo,
      this.hint,
      this.pause,
      tool("rules", "Rules", () => showRulebook(table)),
      tool("players", "Players", handlers.showPlayers),
      this.save,
      muteButton(),
      tool("settings", "Options", () => showSettings(table, handlers.redraw)),
    );
  }

  show(state, { canHint, isPaused, mayPause }) {
    const hasPeople = state.players.some((player) => !Object.hasOwn(state.bots, player));
    const [picture, text] = isPaused ? ["play", "Resume"] : ["pause", "Pause"];
    this.undo.hidden = !state.is_host;
    this.undo.ariaDisabled = String(!state.can_undo);
    this.hint.ariaDisabled = String(!canHint);
    this.pause.hidden = !mayPause || (hasPeople && !isPaused);
    this.hint.hidden = !this.pause.hidden;
    this.save.hidden = !state.can_save;
    // A tap is lost if what is under the finger is replaced, and bots bring many states a second.
    if (this.pause.textContent !== text) label(this.pause, picture, text);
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

/** The rulebook takes the focus, so that keys scroll it. Its frame then gets the Escape key. */
async function showRulebook(table) {
  const src = await addressOf(["games", table.id, "rulebook"]);
  const onload = ({ target: { contentWindow } }) => {
    contentWindow.addEventListener("keydown", ({ key }) => key === "Escape" && dialog.close());
    contentWindow.focus();
  };
  const frame = h("iframe", { src, onload, title: `The rules of ${table.name}` });
  const dialog = openDialog("rulebook", "Rulebook", frame);
}

async function save(table) {
  download(table.name, ".json", await blobOf("games", table.id, "save"));
}

function showSettings(table, redraw) {
  const speeds = Object.keys(SPEEDS);
  const speed = segments("speed", "Speed", speeds.map(capital), (n) =>
    remember("speed", speeds[n]),
  );
  speed.inputs[Object.values(SPEEDS).indexOf(pace())].checked = true;
  openDialog(
    "settings",
    "Options",
    speed.element,
    !table.deck?.has_hands &&
      switchRow(FORCED, recall("forced", false), (on) => remember("forced", on)),
    switchRow(BUTTONS, recall("buttons", false), (on) => {
      remember("buttons", on);
      redraw();
    }),
    h("small.keys", {}, keysOf(table)),
  );
}
