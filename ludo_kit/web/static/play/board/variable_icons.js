// The variables that rules have labelled, as icons.

import { drawing, svg } from "../../dom.js";

export const ofPiece = (shown, player, piece) =>
  shown.filter((variable) => variable.player === player && variable.piece === piece);

/** The width in signs. A joined emoji is one, whatever its parts. */
const widthOf = (text) => [...text.replace(/\u200d.|\p{M}|\p{Emoji_Modifier}/gu, "")].length;

export const wallAt = (table, x, y) =>
  svg`<g transform="translate(${x} ${y})">${drawing(table.wall).firstChild}</g>`;

/** One tag for all that a piece or a square has. */
export function iconsOf(variables, x, y) {
  const signs = new Set(variables.map(({ tag }) => tag));
  const text = [...signs].join("");
  const width = 10 + 11 * widthOf(text);
  return svg`
    <g transform="translate(${x} ${y})">
      <rect x="${-width / 2}" y="-10.5" width="${width}" height="21" rx="10.5"/>
      <text y="5">${text}</text>
    </g>`;
}
