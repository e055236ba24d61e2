// The Players dialog: the seats, the way to other phones and back, and the tally of the dice.

import { get, hasServer, NEEDS_SERVER } from "../api.js";
import { fill, h } from "../dom.js";
import { askFirst, ErrorLine } from "../notices.js";
import { showJoining } from "./joining.js";
import { seatRows } from "./seat.js";
import { tally } from "./tally.js";

const CLOSING = "The other phones will lose their seats, and the code will stop working.";

export async function showPlayers(party) {
  const rolls = await get("games", party.table.id, "rolls");
  const rows = h("ul.seat-rows");
  const [first, last] = [h("div.party-way"), h("div.party-way")];
  const errors = new ErrorLine();
  const invite = errors.reporting(async () => {
    await party.send("open");
    dialog.close();
    await party.showInvitation();
  });
  const join = () => {
    dialog.close();
    showJoining(party);
  };
  const close = errors.reporting(() => party.send("close"));
  const askToClose = () => askFirst("Back to one device?", CLOSING, "Yes", close);
  const redraw = () => {
    const { is_host, is_open, free, turn } = party.state;
    const invitation = is_open ? "Show the code" : "Play on own phones";
    const mayJoin = free.length > 0 && turn;
    if (!hasServer) fill(first, h("small", {}, NEEDS_SERVER));
    else if (is_host) fill(first, h("button.primary", { onclick: invite }, invitation));
    else fill(first, mayJoin && h("button.primary", { onclick: join }, "Take a seat"));
    seatRows(party, rows);
    fill(last, is_host && is_open && h("button", { onclick: askToClose }, "Back to one device"));
  };
  const content = [first, errors.element, rows, tally(party, rolls), last];
  const dialog = party.openLiveDialog("roster", "Players", content, redraw);
}
