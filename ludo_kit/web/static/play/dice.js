// A die's face: pips up to six, and a numeral for any other set of faces.

import { svg } from "../dom.js";

const CORNERS = [
  [-1, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
];
const PIPS = [
  [],
  [[0, 0]],
  CORNERS.slice(0, 2),
  [...CORNERS.slice(0, 2), [0, 0]],
  CORNERS,
  [...CORNERS, [0, 0]],
  [...CORNERS, [-1, 0], [1, 0]],
];

export function dieFace(value, faces) {
  const hasPips = faces.every((face) => 1 <= face && face <= 6) && value in PIPS;
  const size = Math.min(28, 62 / String(value).length);
  const marks = hasPips
    ? PIPS[value].map(([x, y]) => svg`<circle cx="${x * 11}" cy="${y * 11}" r="4.4"/>`)
    : svg`<text y="${size * 0.36}" font-size="${size}">${value}</text>`;
  return svg`
    <svg class="face" viewBox="-24 -24 48 48" role="img" aria-label="${value}">
      <rect x="-23" y="-23" width="46" height="46" rx="11"/>${marks}
    </svg>`;
}
