// Lets pieces be put anywhere on their routes: by dragging, or by a tap and then another.

import { nearest, placesOn, pointOf } from "./sketch.js";

const TAP_PX = 6; // a pointer that moves less than this has only tapped

/** `place` is called with the player, the piece's number and its new step. */
export function allowPlacing(picture, board, place) {
  let picked = null;
  const pick = (counter) => {
    picked?.classList.remove("picked");
    counter?.classList.add("picked");
    picked = counter;
  };
  const drop = (counter, event) => {
    const { player, piece } = counter.dataset;
    const { route, slots } = board.players[player];
    const spots = [
      ...route.flatMap(([step, square]) => placesOn(board, square).map((spot) => [step, spot])),
      ...slots.map((slot) => [0, slot]),
    ];
    place(player, Number(piece), nearest(spots, pointOf(picture, event)));
  };

  const press = (down) => {
    const counter = down.target.closest(".counter");
    if (!counter || down.button) return;
    const home = counter.getAttribute("transform");
    const hold = new AbortController();
    const during = (kind, action) =>
      picture.addEventListener(kind, action, { signal: hold.signal });
    let hasMoved = false;
    picture.setPointerCapture(down.pointerId);
    during("pointermove", (event) => {
      hasMoved ||= Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY) > TAP_PX;
      if (hasMoved) counter.setAttribute("transform", `translate(${pointOf(picture, event)})`);
    });
    during("pointerup", (event) => {
      if (hasMoved) drop(counter, event);
      else if (picked && picked !== counter && counter.dataset.step !== "0") drop(picked, event);
      else pick(picked === counter ? null : counter);
    });
    during("pointercancel", () => counter.setAttribute("transform", home));
    during("lostpointercapture", ({ target }) => target === picture && hold.abort());
  };
  const tapSquare = (event) => {
    if (picked && !picture.hasPointerCapture(event.pointerId)) drop(picked, event);
  };
  picture.addEventListener("pointerdown", press);
  picture.addEventListener("pointerup", tapSquare);
  // A touch on a piece must not scroll the panel.
  const holdStill = (event) => event.target.closest(".counter") && event.preventDefault();
  picture.addEventListener("touchstart", holdStill, { passive: false });
}
