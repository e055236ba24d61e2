// Distances, and the search for free room on the board. Whatever takes room is a disc:
// `{x, y, r}`, and maybe a `weight`.

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export const isSamePlace = (a, b) => distance(a, b) < 1;

/** How deep a disc cuts into others. */
export const overlap = (disc, others) =>
  others.reduce((sum, other) => {
    const depth = disc.r + other.r - distance(disc, other);
    return depth > 0 ? sum + depth * (other.weight ?? 1) : sum;
  }, 0);

/** How far a disc reaches out of a box. */
export const overhang = ({ x, y, r }, box) =>
  Math.max(0, box.x + r - x, x + r - box.x - box.width) +
  Math.max(0, box.y + r - y, y + r - box.y - box.height);

/** Of options that cost the same, the first. */
export function cheapest(options, costOf) {
  const costs = options.map(costOf);
  return options[costs.indexOf(Math.min(...costs))];
}

/** The point that lies `ahead` and `aside` from `from`, for one who faces `angle` degrees. */
export function offset(from, angle, ahead, aside = 0) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => part((angle * Math.PI) / 180));
  return { x: from.x + ahead * cos - aside * sin, y: from.y + ahead * sin + aside * cos };
}

export const bearing = (from, to) => (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
