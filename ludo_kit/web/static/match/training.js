// Trains Lumi for a draft or the served file, with the seats and switches that the screen shows.

import { get, post } from "../api.js";
import { fill, h } from "../dom.js";
import { askFirst, ErrorLine } from "../notices.js";
import { capital } from "../words.js";

const OFFER = "In about a minute, Lumi can learn these rules for these seats.";
const SHIPPED = "“Lumi, hard” comes trained for these rules.";
const FORGET = "All that Lumi has learned of this game goes, for any seats and switches.";

export class Training {
  #body = h("div.training-body");
  #errors = new ErrorLine();
  #bar = h("progress", { "aria-label": "Training" });
  #detail = h("small");
  #asked; // the latest choice, as JSON
  #isRunning = false;
  element = h("section.training", { hidden: true }, this.#body, this.#errors.element);

  /** `choice()` gives the game, switches and seats; or nothing where no training is offered. */
  constructor(choice, ontrained) {
    Object.assign(this, { choice, ontrained });
  }

  /** The screen calls this on every change, even of a letter in a name. */
  async refresh() {
    if (JSON.stringify(this.choice()) !== this.#asked) await this.ask();
  }

  async poll() {
    if (!this.#isRunning) return;
    const { run } = await get("training");
    if (run?.is_running) this.#showProgress(run);
    else if ((await this.ask())?.is_trained && run) this.ontrained();
  }

  async ask() {
    const choice = this.choice();
    const asked = JSON.stringify(choice);
    this.#asked = asked;
    const status = choice ? await post(["training"], choice).catch(() => ({})) : {};
    if (asked !== this.#asked) return;
    this.element.hidden = !("run" in status);
    this.#isRunning = Boolean(status.run);
    fill(
      this.#body,
      status.run ? this.#progress(status.run) : !this.element.hidden && this.#offer(status),
    );
    this.#errors.say(status.failure && `${capital(status.failure)}.`);
    return status;
  }

  #offer({ is_trained, games, is_shipped, can_forget, obstacle }) {
    const forget = () => askFirst("Forget the training?", FORGET, "Forget", this.#action("forget"));
    const trained = `“Lumi, hard” has learned these rules from ${games?.toLocaleString("en")} games.`;
    const says = is_trained ? trained : is_shipped ? SHIPPED : obstacle || OFFER;
    const mayTrain = !(is_trained || is_shipped || obstacle);
    return [
      h("small", { role: "status" }, says),
      mayTrain && h("button", { onclick: this.#action("start") }, "Train Lumi"),
      can_forget && h("button", { onclick: forget }, "Forget"),
    ];
  }

  #progress(run) {
    this.#showProgress(run);
    const stop = h("button", { onclick: this.#action("stop") }, "Stop");
    return [h("div", {}, this.#bar, this.#detail), stop];
  }

  #showProgress({ name, done, total }) {
    if (total) this.#bar.value = done / total;
    else this.#bar.removeAttribute("value");
    const games = `${done.toLocaleString("en")} of ${total.toLocaleString("en")} games`;
    fill(this.#detail, `Training for ${name}: ${total ? games : "getting ready"}`);
  }

  #action(name) {
    return this.#errors.reporting(async () => {
      await post(["training", name], this.choice());
      await this.ask();
    });
  }
}
