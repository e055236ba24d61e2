// Listens for the server's word that a game has changed.

import { apiUrl } from "../api.js";

const SILENCE_MS = 6000; // three of the server's heartbeats
const LISTENING_TABS = 3; // a browser has six connections to a host, and each listener keeps one

export class Bell {
  #source = null;
  #openedAt = 0;
  #heardAt = 0;
  #laterTabs = 0; // that have begun to listen since this one did
  #tabs = new BroadcastChannel("ludo-kit.listening");
  #closed = new AbortController();

  /** `ring` is called after each change, and with true each time that listening begins. */
  constructor(game, ring) {
    this.url = apiUrl("games", game, "changes");
    this.ring = ring;
    this.#tabs.onmessage = () => {
      this.#laterTabs += 1;
      this.tend();
    };
    for (const kind of ["visibilitychange", "focus", "online"]) {
      addEventListener(kind, () => this.wake(), { signal: this.#closed.signal });
    }
  }

  /** If not, the page has to keep asking. */
  get isHeard() {
    return this.#source?.readyState === EventSource.OPEN && !this.#isLongAgo(this.#heardAt);
  }

  wake() {
    if (!document.hidden && !this.isHeard) {
      this.#laterTabs = 0;
      this.#tabs.postMessage(null);
      this.#hangUp();
    }
    this.tend();
  }

  /** Replaces a stream that has failed or gone silent, as one does when a phone sleeps. */
  tend() {
    const isWanted = !document.hidden && this.#laterTabs < LISTENING_TABS;
    if (!isWanted || (!this.isHeard && this.#isLongAgo(this.#openedAt))) this.#hangUp();
    if (isWanted && !this.#source && !this.#closed.signal.aborted) this.#listen();
  }

  close() {
    this.#closed.abort();
    this.#tabs.close();
    this.#hangUp();
  }

  #listen() {
    let mark;
    this.#source = new EventSource(this.url);
    this.#openedAt = Date.now();
    this.#heardAt = 0;
    this.#source.onmessage = ({ data }) => {
      this.#heardAt = Date.now();
      if (data !== mark) this.ring(mark === undefined);
      mark = data;
    };
  }

  #hangUp() {
    this.#source?.close();
    this.#source = null;
  }

  #isLongAgo(time) {
    return Date.now() - time > SILENCE_MS;
  }
}
