// What a guest sees on scanning the code: a name to type, and a seat to tap.

import { badge, colours, fill, h } from "../dom.js";
import { recall, remember } from "../memory.js";
import { Trouble } from "../notices.js";
import { spoken } from "../words.js";
import { nameField } from "./seat.js";

export function showJoining(party) {
  const name = nameField(recall("name", ""));
  name.autofocus = true;
  const seats = h("div.free-seats");
  const trouble = new Trouble();
  const take = trouble.reporting(async (player) => {
    if (!name.value.trim() && !Object.hasOwn(party.state.names, player)) {
      name.focus();
      return trouble.say("Type your name first.");
    }
    await party.send("take", { player, name: name.value });
    remember("name", name.value);
    dialog.close();
  });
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
    const free = party.table.players.filter((player) => party.state.free.includes(player.name));
    fill(seats, free.length ? free.map(seatButton) : h("p", {}, "Every seat is taken now."));
  };
  // Putting the keyboard away uncovers the seats.
  name.addEventListener("keydown", ({ key }) => key === "Enter" && name.blur());
  const content = [
    h("label.name-field", {}, h("strong", {}, "1. Type your name"), name),
    trouble.element,
    h("strong", {}, "2. Tap a colour"),
    seats,
    h("button", { onclick: () => dialog.close() }, "Just watch"),
  ];
  const dialog = party.openLiveDialog("joining", `Join ${party.table.name}`, content, redraw);
  dialog.dataset.staysOpen = "";
}
