// The ways to tell the player something: a toast, a dialog, or words for a screen reader.

import { fill, h } from "./dom.js";
import { icon } from "./icons.js";
import { capital } from "./words.js";

const TOAST_MS = 8000;
let toastTimer;

/** `offer` is an optional `{label, run}`. */
export function toast(text, offer) {
  const place = document.getElementById("toast");
  const close = () => fill(place);
  const accept = () => {
    close();
    offer.run();
  };
  const button = offer && h("button", { onclick: accept }, offer.label);
  fill(place, h("div.toast", {}, h("span", {}, text), button, closeButton(close)));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(close, TOAST_MS + 40 * text.length);
}

/** Wraps an action, so that its failure is shown. */
export const reporting =
  (action) =>
  async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      toast(capital(error.message));
    }
  };

/** A place for what went wrong, as in a dialog, where a toast would be behind it. */
export class ErrorLine {
  element = h("p.advice", { role: "alert" });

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

export function announce(text) {
  const announcer = document.getElementById("announcer");
  announcer.append(h("p", {}, text));
  if (announcer.children.length > 12) announcer.firstChild.remove();
}

/** A tap beside it closes it, unless it is given `data-stays-open`. */
export function openDialog(kind, title, ...content) {
  const opener = document.activeElement;
  const head = h(
    "header",
    {},
    h("h2", {}, title),
    closeButton(() => dialog.close()),
  );
  const dialog = h(`dialog.${kind}`, { "aria-label": title }, h("div.sheet", {}, head, content));
  dialog.addEventListener("close", () => {
    const hadFocus = dialog.contains(document.activeElement);
    dialog.remove();
    if (hadFocus || document.activeElement === document.body) restoreFocus(opener);
  });
  dialog.addEventListener("click", ({ target }) => {
    if (target === dialog && !("staysOpen" in dialog.dataset)) dialog.close();
  });
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** For what cannot easily be taken back. */
export function askFirst(title, text, label, action) {
  const onclick = () => {
    dialog.close();
    action();
  };
  const cancel = h("button", { onclick: () => dialog.close(), autofocus: true }, "Cancel");
  const footer = h("footer", {}, cancel, h("button.primary", { onclick }, label));
  const dialog = openDialog("confirmation", title, h("p", {}, text), footer);
}

/** What opened a dialog may have been redrawn since. */
function restoreFocus(opener) {
  const isThere = opener.isConnected && opener !== document.body;
  const instead = "dialog[open] button, .roll, .choices button";
  const next = isThere
    ? opener
    : (document.querySelector(instead) ?? document.querySelector("main"));
  next?.focus({ preventScroll: true });
}

/** A fault in a rule file, as the command line words it. */
export const faultText = ({ file, line, column, message }) =>
  line ? `${file}:${line}:${column}: ${message}` : `${file}: ${message}`;

const closeButton = (onclick) =>
  h("button.bare", { onclick, "aria-label": "Close" }, icon("close"));
