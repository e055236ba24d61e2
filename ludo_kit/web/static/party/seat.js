// Each seat's row, and the dialog of what this device may do with that seat.

import { badge, fill, h } from "../dom.js";
import { botLabel, HUMAN, LUMI, NAME_LENGTH, teamsOf } from "../names.js";
import { askFirst, ErrorLine, openDialog } from "../notices.js";
import { listed, spoken } from "../words.js";

const HOLDERS = { you: "On this device", host: "With the host", guest: "On their own device" };

export const nameField = (value) =>
  h("input", {
    type: "text",
    value,
    maxlength: NAME_LENGTH,
    autocomplete: "given-name",
    dir: "auto",
  });

/** Fills `list`, and leaves the focus on the row that had it. */
export function seatRows(party, list) {
  const focused = [...list.children].findIndex((row) => row.contains(document.activeElement));
  const teams = teamsOf(party.table);
  const rows = (players) => players.map((player) => seatRow(party, player));
  const byTeam = teams.map((team, n) => [
    h("li.team", {}, h("h3", {}, `Team ${n + 1}`)),
    rows(team),
  ]);
  fill(list, teams.length ? byTeam : rows(party.table.players));
  list.children[focused]?.querySelector("button")?.focus();
}

function seatRow(party, player) {
  const { state } = party;
  const name = party.nameOf(player.name);
  const mayChange = state.turn && (state.is_host || party.held.includes(player.name));
  const change = { onclick: () => showSeat(party, player), "aria-label": `Options for ${name}` };
  return h(
    "li",
    { "data-free": state.free.includes(player.name) },
    badge(player),
    h("span", {}, h("strong", {}, name), h("small", {}, statusOf(state, player.name, party.away))),
    mayChange && h("button", change, "Options"),
  );
}

function statusOf({ bots, party, free }, player, away) {
  if (party && Object.hasOwn(away, player)) return "Away";
  if (free.includes(player)) return "Free seat";
  if (Object.hasOwn(bots, player)) return `Played by ${botLabel(bots[player])}`;
  return HOLDERS[party ? party.holders[player] : "you"] ?? "Has left";
}

function showSeat(party, player) {
  const errors = new ErrorLine();
  const send = errors.reporting(async (route, details) => {
    await party.send(route, { player: player.name, ...details });
    dialog.close();
  });
  let was = party.state.names[player.name] ?? "";
  const name = nameField(was);
  name.ariaLabel = "Name";
  name.placeholder = "Name";
  const onsubmit = (event) => {
    event.preventDefault();
    send("name", { name: name.value, was });
    was = party.state.names[player.name] ?? ""; // a refusal has now shown it
  };
  const dialog = openDialog(
    "seat-options",
    spoken(player.name),
    h("form.field-row", { onsubmit }, name, h("button", {}, "Set name")),
    choicesFor(party, player, send).map(([label, onclick]) => h("button", { onclick }, label)),
    errors.element,
  );
}

function choicesFor(party, player, send) {
  const { is_host, bots, free, places } = party.state;
  const isBot = Object.hasOwn(bots, player.name);
  const isFree = free.includes(player.name);
  const isHeld = party.held.includes(player.name);
  const isTaken = Object.hasOwn(party.state.party?.holders ?? {}, player.name);
  const isPlaced = Object.hasOwn(places, player.name);
  const resign = () => confirmResigning(party, player, () => send("resign"));
  return [
    is_host && isFree && ["Play it on this device", () => send("take")],
    is_host && !isBot && ["Hand it to Lumi", () => send("seat", { who: LUMI })],
    is_host && isBot && ["Hand it to a person", () => send("seat", { who: HUMAN })],
    !isBot && isTaken && [isHeld ? "Leave this seat" : "Free this seat", () => send("leave")],
    isHeld && !isPlaced && ["Resign", resign],
  ].filter(Boolean);
}

function confirmResigning(party, player, resign) {
  const { players } = party.state;
  const side = [player.name, ...player.partners.filter((name) => players.includes(name))];
  const names = listed(side.map((name) => party.nameOf(name)));
  askFirst("Resign?", `${names} will leave this game, and lose it.`, "Yes, resign", resign);
}
