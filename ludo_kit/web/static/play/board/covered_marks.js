// A piece or a number hides the star under it, so a small one goes on its square's freest corner.

import { svg } from "../../dom.js";
import { cheapest, offset, overhang, overlap } from "./geometry.js";

const RADIUS_PX = 5.8;
const CORNERS = [
  [-1, 1],
  [1, 1],
  [-1, -1],
  [1, -1],
];

/** For each of the places that has a mark, a disc with its `element`. */
export function coveredMarksAt(places, taken, board) {
  const r = Math.min(11.5, Math.max(7, RADIUS_PX * board.pixel));
  const squares = places.map((place) => board.background.squareAt(place)).filter((it) => it?.mark);
  return squares.map((square) => {
    const outline = board.outlineAt(square);
    const corners = [r / 2 - 8, r / 2, r].flatMap((out) =>
      CORNERS.map(([ahead, aside]) => {
        const [along, across] = [outline.length / 2 + out, outline.width / 2 + out];
        return { ...offset(outline, outline.angle, ahead * along, aside * across), r, out };
      }),
    );
    const disc = cheapest(corners, (it) => {
      const harm = Math.round(overlap(it, taken) + overhang(it, board.box));
      // It may cut into a piece's rim, to stay plainly on its own square; but not into its letter.
      return (harm > r ? 10 * harm : harm) + 2 * it.out;
    });
    return { ...disc, element: picture(square.mark, disc) };
  });
}

const picture = (mark, { x, y, r }) => svg`
  <g class="covered-mark" data-mark="${mark.dataset.mark}" transform="translate(${x} ${y}) scale(${r / 17})">
    <circle r="17"/><g>${[...mark.children]}</g>
  </g>`;
