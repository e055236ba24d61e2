// What a guest sees on scanning the code: a name to type, and a seat to tap.

import { RequestError } from "../api.js";
import { badge, colours, fill, h } from "../dom.js";
import { ErrorLine } from "../notices.js";
import { recall, remember } from "../storage.js";
import { spoken } from "../words.js";
import { showLobby } from "./lobby.js";
import { nameField } from "./seat.js";

export function showJoining(party) {
  const name = nameField(recall("name", ""));
  name.autofocus = true;
  const seats = h("div.free-seats");
  const claims = h("div.party-way");
  const errors = new ErrorLine();
  let wanted;
  const take = errors.reporting(async (player) => {
    if (!name.value.trim() && !Object.hasOwn(party.state.names, player)) {
      name.focus();
      return errors.say("Type your name first.");
    }
    remember("name", name.value);
    wanted = player;
    const send = () => party.send("take", { player, name: name.value });
    // Only the reply may have been lost, and taking one's own seat again does no harm.
    await send().catch((error) =>
      error instanceof RequestError && !error.status ? send() : Promise.reject(error),
    );
    leave();
  });
  const leave = () => {
    if (!dialog.open) return;
    dialog.close();
    showLobby(party);
  };
  const claim = errors.reporting(async (player) => {
    await party.send("claim", { player });
    dialog.close();
  });
  const claimButton = ({ name }) =>
    h(
      "button",
      { onclick: () => claim(name) },
      `I am ${party.nameOf(name)}: ask the host for my seat`,
    );
  const keptFor = (player) =>
    Object.hasOwn(party.state.names, player) && h("small", {}, `for ${party.nameOf(player)}`);
  const seatButton = (player) =>
    h(
      "button.big",
      { ...colours(player), onclick: () => take(player.name) },
      badge(player),
      h("span", {}, `Play as ${spoken(player.name)}`, keptFor(player.name)),
    );
  const redraw = () => {
    if (party.held.includes(wanted)) return leave();
    const { holders = {} } = party.state.party ?? {};
    fill(
      claims,
      party.table.players.filter(({ name }) => holders[name] === "guest").map(claimButton),
    );
    const free = party.table.players.filter((player) => party.state.free.includes(player.name));
    fill(seats, free.length ? free.map(seatButton) : h("p", {}, "Every seat is taken now."));
  };
  // Putting the keyboard away uncovers the seats.
  name.addEventListener("keydown", ({ key }) => key === "Enter" && name.blur());
  const content = [
    h("label.name-field", {}, h("strong", {}, "1. Type your name"), name),
    errors.element,
    h("strong", {}, "2. Tap a colour"),
    seats,
    claims,
    h("button", { onclick: () => dialog.close() }, "Just watch"),
  ];
  const dialog = party.openLiveDialog("joining", `Join ${party.table.name}`, content, redraw);
  dialog.dataset.staysOpen = "";
}
