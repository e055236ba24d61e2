// Who is seated when a game is chosen, so that nobody has to be entered twice.

import { HUMAN, LUMI } from "../names.js";
import { recall, remember } from "../storage.js";

export class Seatings {
  #byGame = new Map();
  #latest;

  /** Notes what was entered on this screen. */
  note(game, seating) {
    this.#latest = seating;
    this.#byGame.set(game, seating);
  }

  /** The seating for the browser to keep. It applies while the game suggests the same seats. */
  memory(setup, seating) {
    remember("names", { ...recall("names", {}), ...seating.names });
    return { suggested: setup.seated.join(), ...seating };
  }

  /** `last` is the `memory` of this game's last match. */
  for(game, setup, last) {
    const latest = this.#latest;
    if (latest && fits(latest, setup)) return latest;
    if (latest) return this.#byGame.get(game) ?? reseated(latest, setup);
    const suggestion = setup.seated.map((player, seat) => [player, seat ? LUMI : HUMAN]);
    const isKept = last?.suggested === setup.seated.join();
    return {
      who: isKept ? last.who : suggestion,
      names: (isKept && last.names) || recall("names", {}),
    };
  }
}

function fits({ who }, { players, range }) {
  const areThere = who.every(([player]) => players.some(({ name }) => name === player));
  return areThere && range[0] <= who.length && who.length <= range[1];
}

/** The same players at another board: bots make way first, and Lumi fills what must be filled. */
function reseated({ who, names }, { players, range: [fewest, most] }) {
  const peopleFirst = who.toSorted(([, one], [, other]) => (other === HUMAN) - (one === HUMAN));
  const staying = who.filter((seat) => peopleFirst.indexOf(seat) < most);
  const count = Math.max(fewest, staying.length);
  const colours = players.map(({ name }) => name);
  const keepColours = staying.every(([player]) => colours.includes(player));
  const spread = (index) => colours[Math.floor((index * colours.length) / count)];
  const seats = new Map();
  const moved = {};
  staying.forEach(([player, occupant], index) => {
    const seat = keepColours ? player : spread(index);
    seats.set(seat, occupant);
    moved[seat] = names[player] ?? "";
  });
  const free = colours.filter((player) => !seats.has(player));
  for (const player of free.slice(0, count - seats.size)) seats.set(player, LUMI);
  return { who: [...seats], names: moved };
}
