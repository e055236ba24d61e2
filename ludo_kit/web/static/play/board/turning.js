// Turns the board, so that a device's own player is nearest.

import { distance, overhang } from "./geometry.js";

const TURNS = [0, 90, 180, 270, 60, 120, 240, 300];

const middleOf = (points) => {
  const mean = (n) => points.reduce((sum, point) => sum + point[n], 0) / points.length;
  return { x: mean(0), y: mean(1) };
};

/** Where a player sits: at its yard, or else by its home on a board of points, or by its start. */
export function seatOf({ slots, spots, piles }, table) {
  if (Object.keys(piles).length) return middleOf([spots[table.home]]);
  return middleOf(table.has_yards ? slots : [spots[1]]);
}

/**
 * Of the ways to lay the board so that it covers the same squares, the one that brings the player
 * lowest, and then furthest left. A plain board for two may also be mirrored, as backgammon's is.
 */
export function bestTurn(table, player, box) {
  const squares = Object.values(table.squares).map(([x, y]) => ({ x, y }));
  const { x, y } = middleOf(Object.values(table.squares));
  const about = (change) => change(new DOMMatrix().translate(x, y)).translate(-x, -y);
  const ways = TURNS.map((turn) => about((it) => it.rotate(turn)));
  if (table.players.length === 2 && !player.name_plate) ways.push(about((it) => it.scale(1, -1)));
  const slots = table.players.flatMap((it) => it.slots).map(([x, y]) => ({ x, y }));
  const isInSight = ({ x, y }) => !overhang({ x, y, r: 0 }, box);
  const fits = (way) =>
    (!table.has_yards || slots.every((it) => isInSight(way.transformPoint(it)))) &&
    squares.every((it) => squares.some((other) => distance(way.transformPoint(it), other) < 3));
  const nearness = (way) => {
    const seat = way.transformPoint(seatOf(player, table));
    return Math.round(seat.y - seat.x / 10);
  };
  return ways
    .filter(fits)
    .reduce((best, way) => (nearness(way) > nearness(best) ? way : best), ways[0]);
}

/** Moves every place that the table knows of. */
export function turnPlaces(table, way) {
  const turned = ([x, y]) => {
    const point = way.transformPoint({ x, y });
    return [point.x, point.y];
  };
  const each = (places, change) => {
    for (const key of Object.keys(places)) places[key] = change(places[key]);
  };
  const degrees = (Math.atan2(way.b, way.a) * 180) / Math.PI;
  const sense = Math.sign(way.a * way.d - way.b * way.c);
  each(table.squares, ([x, y, angle]) => [...turned([x, y]), degrees + sense * angle]);
  for (const { spots, piles, slots, name_plate } of table.players) {
    const before = middleOf(slots);
    each(spots, turned);
    each(slots, turned);
    each(piles, (pile) => pile.map(turned));
    if (name_plate) {
      name_plate.x += middleOf(slots).x - before.x;
      name_plate.top += middleOf(slots).y - before.y;
    }
  }
}
