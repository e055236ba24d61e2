// A dialog's own place for what went wrong, since a toast would be behind it.

import { capital, fill, h } from "../dom.js";

export class Trouble {
  element = h("p.party-trouble", { role: "alert" });

  say(text) {
    fill(this.element, text);
  }

  /** Wraps an action, so that its failure is shown here. */
  reporting(action) {
    return async (...given) => {
      this.say("");
      try {
        await action(...given);
      } catch (error) {
        this.say(`${capital(error.message).replace(/\.$/, "")}.`);
      }
    };
  }
}
