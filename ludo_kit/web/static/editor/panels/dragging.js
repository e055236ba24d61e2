// Lets pieces be put anywhere on their routes: by dragging, or by a tap and then another.

import { nearest, placesOn, pointOf } from "./sketch.js";

const TAP_PX = 6; // a pointer that moves less than this has only tapped

/** `place` is called with the player, the piece's number and its new step. */
export function allowPlacing(picture, board, place) {
  let picked = null;
  const pick = (pawn) => {
    picked?.classList.remove("picked");
    pawn?.classList.add("picked");
    picked = pawn;
  };
  const drop = (pawn, event) => {
    const { player, piece } = pawn.dataset;
    const { route, slots } = board.players[player];
    const spots = [
      ...route.flatMap(([step, square]) => placesOn(board, square).map((spot) => [step, spot])),
      ...slots.map((slot) => [0, slot]),
    ];
    place(player, Number(piece), nearest(spots, pointOf(picture, event)));
  };

  const press = (down) => {
    const pawn = down.target.closest(".pawn");
    if (!pawn || down.button) return;
    const home = pawn.getAttribute("transform");
    const hold = new AbortController();
    const during = (kind, action) =>
      picture.addEventListener(kind, action, { signal: hold.signal });
    let hasMoved = false;
    picture.setPointerCapture(down.pointerId);
    during("pointermove", (event) => {
      hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_PX;
      if (hasMoved) pawn.setAttribute("transform", `translate(${pointOf(picture, event)})`);
    });
    during("pointerup", (event) => {
      if (hasMoved) drop(pawn, event);
      else if (picked && picked !== pawn && pawn.dataset.step !== "0") drop(picked, event);
      else pick(picked === pawn ? null : pawn);
    });
    during("pointercancel", () => pawn.setAttribute("transform", home));
    during("lostpointercapture", ({ target }) => target === picture && hold.abort());
  };
  const tapSquare = (event) => {
    if (picked && !picture.hasPointerCapture(event.pointerId)) drop(picked, event);
  };
  picture.addEventListener("pointerdown", press);
  picture.addEventListener("pointerup", tapSquare);
  // A touch on a piece must not scroll the panel.
  const holdStill = (event) => event.target.closest(".pawn") && event.preventDefault();
  picture.addEventListener("touchstart", holdStill, { passive: false });
}
