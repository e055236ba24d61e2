// Shows the screen that the address names, and keeps it in step with the server.

import { getWithin, hasServer, invitedGame, publicAddress, RequestError } from "./api.js";
import { fill, h } from "./dom.js";
import { MatchScreen } from "./match/screen.js";
import { faultText, toast } from "./notices.js";
import { PlayScreen } from "./play/screen.js";
import { remember } from "./storage.js";
import { capital } from "./words.js";

const POLL_MS = 1200;
const NO_EDITOR = "The editor did not load. Reload the page, or use a newer browser.";
let screen; // has `element`, `title` and `open`; it may have `close`, `poll` and `servedChanged`
let edition;

// For a bookmark that lacks the secret. The script that reads this is in guard.py.
if (hasServer && !invitedGame) remember(`host ${publicAddress}`, location.pathname);

async function screenFor(hash) {
  const [, name, id] = hash.split("/");
  if (invitedGame) return new PlayScreen(invitedGame);
  if (name === "game") return new PlayScreen(id);
  // The editor asks more of a browser than a game does, so it is fetched only when it is wanted.
  if (name === "editor") {
    return import("./editor/screen.js").then(
      ({ EditorScreen }) => new EditorScreen(),
      () => ({ open: () => Promise.reject(new RequestError(400, NO_EDITOR)) }),
    );
  }
  return new MatchScreen({ ofDraft: name === "draft", draftId: id });
}

async function route(event) {
  screen?.close?.();
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  const [, name = ""] = location.hash.split("/");
  const current = name === "draft" ? "#/" : `#/${name}`; // a draft is played from New game
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.hash === current ? "page" : null;
  }
  const { hash } = location;
  screen = {};
  const opening = await screenFor(hash);
  if (hash !== location.hash) return;
  screen = opening;
  try {
    await opening.open();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (screen === opening) screen = errorScreen(error);
  }
  if (screen !== opening) opening.close?.(); // it may have begun to listen since it was left
  if (!screen.element) return; // a later screen is still opening
  fill(document.getElementById("screen"), screen.element);
  // For the styles: `:root:has(.play)` would be worked out again at each change of the page.
  document.documentElement.dataset.screen = screen.element.classList[0];
  document.title = `${screen.title} · ludo-kit`;
  screen.element.tabIndex = -1;
  const first = screen.element.querySelector(".roll, .choices button") ?? screen.element;
  if (event) first.focus({ preventScroll: true });
  scrollTo(0, 0);
}

function errorScreen(error) {
  const title = "This cannot be opened";
  const reason = h(invitedGame ? "p" : "pre", {}, capital(error.message));
  const back = h("a.button.primary", { href: "#/" }, "New game");
  const element = h("main.error-screen.card", {}, h("h1", {}, title), reason, back);
  return { title, element, poll: () => error.status === 0 && route() };
}

async function watchServedFile() {
  const served = await getWithin(10, "served");
  if (!screen.element) return; // still opening; the next poll will tell it
  const hasChanged = edition && served.edition !== edition && served.is_file;
  edition = served.edition;
  if (!hasChanged) return;
  if (screen.servedChanged) await screen.servedChanged();
  else if (served.faults.length) toast(faultText(served.faults[0]));
  else {
    const offer = { label: "New game", run: () => (location.hash = "#/") };
    toast(`${served.id} was reloaded. This game keeps the rules that it began with.`, offer);
  }
}

/** A game that is deleted or closed elsewhere is opened again, which then says so. */
async function poll() {
  try {
    if (document.hidden) return;
    if (!invitedGame) await watchServedFile();
    if (screen.element) await screen.poll?.();
  } catch (error) {
    if (!(error instanceof RequestError)) throw error;
    if (error.status === 404) await route();
    else if (error.status) toast(capital(error.message));
  } finally {
    setTimeout(poll, POLL_MS);
  }
}

document.body.classList.toggle("guest", Boolean(invitedGame));
addEventListener("hashchange", route);
await route();
poll();
