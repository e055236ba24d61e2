// Tells each tab at a game that it has changed, as a server's stream of events would.

import { sitePath } from "../storage.js";

const HEARTBEAT_MS = 2000;
const otherTabs = new BroadcastChannel(`${sitePath}ludo-kit.changes`);
const streams = new Set();

class Stream {
  readyState = EventSource.OPEN;
  #mark = 0;
  #timer = setTimeout(() => this.#send());

  constructor(game) {
    this.game = game;
    streams.add(this);
  }

  change() {
    this.#mark += 1;
    this.#send();
  }

  close() {
    clearTimeout(this.#timer);
    streams.delete(this);
  }

  #send() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), HEARTBEAT_MS);
    this.onmessage?.({ data: this.#mark });
  }
}

export const changesOf = (game) => new Stream(game);

export function tellOfChange(game) {
  otherTabs.postMessage(game);
  tellThisTab(game);
}

function tellThisTab(game) {
  for (const stream of streams) if (stream.game === game) stream.change();
}

otherTabs.onmessage = ({ data }) => tellThisTab(data);
