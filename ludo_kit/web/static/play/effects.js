// Loads the plugins' scripts, and gives them the stage that docs/effects-scripts.md describes.

import { addressOf } from "../api.js";
import { svg } from "../dom.js";
import { toast } from "../notices.js";
import { animate, isMotionReduced, pace, wait } from "./motion.js";
import { sound } from "./sound.js";

export class Effects {
  #scripts = new Map();

  static async load(table) {
    const effects = new Effects();
    for (const plugin of table.effects) {
      try {
        const address = await addressOf(["games", table.id, "effects", plugin]);
        effects.#scripts.set(plugin, await import(address));
      } catch (error) {
        effects.#drop(plugin, error);
      }
    }
    return effects;
  }

  /** The first script's drawing of a piece; undefined if none has one. */
  drawPiece(piece) {
    for (const [plugin, script] of this.#scripts) {
      try {
        const figure = script.drawPiece?.(structuredClone(piece), { svg });
        if (figure) return figure;
      } catch (error) {
        this.#drop(plugin, error);
      }
    }
  }

  /** Calls one export of each script in turn. The game goes on without a script that fails. */
  async run(hook, subject, board) {
    for (const [plugin, script] of pace() ? this.#scripts : []) {
      try {
        await script[hook]?.(subject, stageOn(board));
      } catch (error) {
        this.#drop(plugin, error);
      }
    }
  }

  #drop(plugin, error) {
    this.#scripts.delete(plugin);
    toast(`The effects of the plugin ${plugin} are off, because they failed: ${error}`);
  }
}

function stageOn(board) {
  const tokenOf = ({ player, number }) => board.token(player, number);
  return {
    svg,
    animate,
    wait,
    sound,
    unit: board.unit,
    calm: isMotionReduced(),
    layer: board.effects,
    piece: (player, number) => handleFor(board.token(player, number)),
    square: (which) => squareOn(board.table, which),
    closeUp: (pieces) => board.camera.closeUp(pieces.map(tokenOf)),
    wideShot: () => board.camera.wideShot(),
  };
}

/** A square, by its name or by the number that a plugin's hooks use. Undefined if there is none. */
function squareOn({ squares, square_names }, which) {
  const known = typeof which === "number" ? square_names[which] : which;
  const name = known?.toLowerCase().replace(/\.home$/, "");
  if (!Object.hasOwn(squares, name)) return undefined;
  const [x, y, angle] = squares[name];
  return { name, x, y, angle };
}

function handleFor(token) {
  token.element.classList.remove("in-crowd"); // the script may be about to use its figure
  return {
    player: token.player.name,
    number: token.number,
    colour: token.player.colour,
    get figure() {
      return token.figure;
    },
    get x() {
      return token.place.x;
    },
    get y() {
      return token.place.y;
    },
    spot: (step) => token.spot(step),
    glide: ({ x, y }, ms) => token.glide({ x, y }, ms),
    put(step) {
      token.step = step;
      token.glide(token.spot());
    },
  };
}
