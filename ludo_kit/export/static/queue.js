// Requests that wait for one worker. A worker that overruns its time is ended, and the next request
// gets a new one, which starts from what was stored.

export const refusal = (status, error) => ({
  text: JSON.stringify({ error }),
  media_type: "application/json",
  status,
});

export class Queue {
  #worker = null;
  #isLoaded = false;
  #current = null;
  #waiting = [];
  #clock;
  #noteLoaded;

  /** `kind` is that of the slow jobs which its worker runs, if any. `hear` gets every message. */
  constructor(kind, hear, idleMs) {
    Object.assign(this, { kind, hear, idleMs });
    this.hasLoaded = new Promise((resolve) => (this.#noteLoaded = resolve));
    // WebKit freezes a page that is left, and its open transaction would block every later page.
    addEventListener("pagehide", () => {
      if (this.#current) this.#abandon(refusal(503, "the page was left before the answer came"));
    });
  }

  /** Gives a response, or the `job` that the request needs another worker for. */
  ask(request, key) {
    return new Promise((resolve) => {
      this.#waiting.push({ request, key, resolve });
      this.#next();
    });
  }

  cancel(key) {
    const response = refusal(503, `the ${this.kind} was cancelled`);
    for (const asked of this.#waiting) if (asked.key === key) asked.resolve(response);
    this.#waiting = this.#waiting.filter((asked) => asked.key !== key);
    if (this.#current?.key === key) this.#abandon(response);
  }

  start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), {
      type: "module",
      name: this.kind,
    });
    worker.onmessage = ({ data }) => worker === this.#worker && this.#receive(data);
    worker.onerror = ({ message }) => worker === this.#worker && this.#fail(message);
    this.#worker = worker;
  }

  #next() {
    if (this.#current) return;
    if (!this.#worker && this.#waiting.length) this.start();
    if (!this.#isLoaded) return;
    clearTimeout(this.#clock);
    this.#current = this.#waiting.shift();
    if (this.#current) this.#worker.postMessage(this.#current.request);
    else if (this.idleMs) this.#clock = setTimeout(() => this.#end(), this.idleMs);
  }

  #receive(message) {
    const { limit, isLoaded, response, failure } = message;
    if (limit) this.#countDown(limit, limit.seconds);
    if (isLoaded) {
      this.#isLoaded = true;
      this.#noteLoaded();
      this.#next();
    }
    if (response) this.#settle(response);
    if (failure) this.#fail(failure);
    this.hear(message);
  }

  /** A second at a time, so that the time for which a phone sleeps does not count. */
  #countDown(limit, left) {
    clearTimeout(this.#clock);
    const why = `the ${limit.of} was stopped at its limit of ${limit.seconds} seconds`;
    if (left > 0) this.#clock = setTimeout(() => this.#countDown(limit, left - 1), 1000);
    else if (this.#isLoaded) this.#abandon(refusal(503, why));
    else this.#fail(why);
  }

  #fail(why = "a file did not load") {
    if (this.#isLoaded) return this.#abandon(refusal(500, `the table went wrong: ${why}`));
    const advice = "Check the connection and reload the page, or use a newer browser";
    const response = refusal(500, `the game could not start: ${why}.\n${advice}`);
    this.#end();
    for (const { resolve } of this.#waiting.splice(0)) resolve(response);
  }

  #abandon(response) {
    this.#end();
    this.#settle(response);
  }

  #settle(response) {
    this.#current?.resolve(response);
    this.#current = null;
    this.#next();
  }

  #end() {
    clearTimeout(this.#clock);
    this.#worker.terminate();
    this.#worker = null;
    this.#isLoaded = false;
  }
}
