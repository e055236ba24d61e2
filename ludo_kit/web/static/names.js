// What the players are called: by the names that people typed, and otherwise by their colours.

import { botLabel } from "./match/seats.js";
import { spoken } from "./words.js";

export const nameOf = ({ names }, player) =>
  Object.hasOwn(names, player) ? names[player] : spoken(player);

/** The label of the bot that plays a seat now; undefined for a person. */
export const botOf = ({ bots }, player) => bots[player] && botLabel(bots[player]);

export const playerOf = (table, name) => table.players.find((player) => player.name === name);

/** The sides, each a list of players. Empty if nobody has a partner in the game. */
export function teamsOf({ players }) {
  const sideOf = ({ name, partners }) =>
    players.filter((other) => other.name === name || partners.includes(other.name));
  const sides = players.map(sideOf).filter(([first], n) => first === players[n]);
  return sides.length < players.length ? sides : [];
}
