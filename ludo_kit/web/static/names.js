// The players and the bots, and what they are called. A player with no name goes by its colour.

import { spoken } from "./words.js";

export const HUMAN = "human";
export const LUMI = "lumi";
export const NAME_LENGTH = 20; // the server's limit
const LUMI_LABELS = { "lumi:easy": "Lumi, easy", lumi: "Lumi", "lumi:hard": "Lumi, hard" };

export const isLumi = (bot) => Object.hasOwn(LUMI_LABELS, bot);

export const botLabel = (bot) => (isLumi(bot) ? LUMI_LABELS[bot] : `${spoken(bot)} bot`);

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
