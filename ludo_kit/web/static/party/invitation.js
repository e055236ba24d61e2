// The code that the host shows, and the seats as they fill.

import { get } from "../api.js";
import { linkRow } from "../controls.js";
import { drawing, fill, h } from "../dom.js";
import { reporting } from "../notices.js";
import { seatRows } from "./seat.js";

const NO_SEAT = "No seat is free. Tap a bot’s Options, and hand it to a person.";

export async function showInvitation(party) {
  const { url, code, is_local } = await get("games", party.table.id, "invitation");
  const rows = h("ul.seat-rows");
  const begin = reporting(async () => {
    dialog.close();
    await party.send("begin");
  });
  const play = h(
    "button.primary",
    { onclick: begin },
    party.state.in_lobby || !party.state.actions ? "Start game" : "Play",
  );
  const goBack = reporting(() => {
    dialog.close();
    return party.send("close");
  });
  const back = is_local && h("button", { onclick: goBack }, "Use one device");
  const advice = h("p.advice");
  const redraw = () => {
    if (!party.state.is_open) return; // a walk has to end first
    fill(advice, !party.state.free.length && !party.hasGuests && NO_SEAT);
    seatRows(party, rows);
  };
  const content = [
    is_local ? localAdvice() : picture(code),
    linkRow(url),
    advice,
    rows,
    h("footer", {}, back, play),
  ];
  const title = is_local ? "Phones cannot join yet" : "Scan to join";
  const dialog = party.openLiveDialog("invitation", title, content, redraw);
}

function picture(code) {
  const image = drawing(code);
  image.setAttribute("role", "img");
  image.ariaLabel = "The invitation, as a QR code";
  return h("div.qr", {}, h("small", {}, "Point each phone’s camera at this."), image);
}

const localAdvice = () =>
  h(
    "p",
    {},
    "This table listens only on this computer. Stop it, and run the same command again with ",
    h("code", {}, "--host 0.0.0.0"),
    " added. This game is kept.",
  );
