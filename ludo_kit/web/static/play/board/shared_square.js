// Lays out the stacks that share a square. Where they would be too small to make out, the square
// grows into a tray, which leans to the side that has room.

import { cheapest, offset, overhang, overlap } from "./geometry.js";
import { RADIUS } from "./token.js";

const PITCH = 1.92 * RADIUS;
const LEGIBLE_PX = 19;
const LARGEST = 0.88;

/**
 * `square` has `x`, `y` and the `angle` of its lane. `taken` are the discs to keep clear of.
 * Gives the `places` of `count` stacks, and the outline of the `tray` under them if they need one.
 */
export function arrange(count, square, taken, { unit, pixel, box }) {
  const columns = Math.ceil(Math.sqrt(count));
  const snug = (1.1 * unit) / (columns * PITCH);
  const legible = Math.max(snug, Math.min(LARGEST, (LEGIBLE_PX * pixel) / (2 * RADIUS)));
  const layouts = [legible, (legible + snug) / 2, snug].flatMap((scale) =>
    [0, -1, 1].flatMap((ahead) =>
      [0, -1, 1].map((aside) => layOut(count, columns, square, unit, scale, [ahead, aside])),
    ),
  );
  const { places, tray, scale } = cheapest(layouts, ({ places, scale, lean }) => {
    const harm = places.map(
      (place) => overlap(place, taken) + 2 * overhang({ ...place, r: place.r + 5 }, box),
    );
    return harm.reduce((sum, one) => sum + one) + 50 * (legible - scale) + 0.1 * lean;
  });
  return { places, tray: scale > 1.05 * snug ? tray : null };
}

/** Rows run across the lane, so that the squares before and behind stay free. */
function layOut(count, columns, square, unit, scale, leaning) {
  const rows = Math.ceil(count / columns);
  const pitch = PITCH * scale;
  const [length, width] = [rows, columns].map((stacks) => Math.max(unit, stacks * pitch + 5));
  const [ahead, aside] = [length, width].map((size, n) => (leaning[n] * (size - unit)) / 2);
  const middle = offset(square, square.angle, ahead, aside);
  const places = Array.from({ length: count }, (_, n) => {
    const row = Math.floor(n / columns);
    const inRow = Math.min(columns, count - row * columns);
    const [along, across] = [row - (rows - 1) / 2, (inRow - 1) / 2 - (n % columns)];
    const place = offset(middle, square.angle, along * pitch, across * pitch);
    return { ...place, scale, r: RADIUS * scale };
  });
  const tray = { ...middle, angle: square.angle, length, width };
  return { places, tray, scale, lean: Math.hypot(ahead, aside) };
}
