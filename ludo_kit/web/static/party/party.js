// The people at a game, as one device sees them: its line by the players, and its dialogs.

import { invitedGame, post } from "../api.js";
import { fill, h } from "../dom.js";
import { botLabel, nameOf } from "../names.js";
import { openDialog, reporting, toast } from "../notices.js";
import { recall } from "../storage.js";
import { counted, spoken } from "../words.js";
import { showInvitation } from "./invitation.js";
import { showJoining } from "./joining.js";
import { showLobby } from "./lobby.js";
import { showPlayers } from "./players.js";

const HERE_MS = 4000;

export class Party {
  away = {}; // for each player who is away, what can be done about that
  #saidHereAt = 0;
  #redraws = new Set(); // of the dialogs that are open
  #seating = null; // as last drawn

  constructor(client, screen) {
    this.client = client;
    this.table = client.table;
    this.screen = screen;
  }

  get state() {
    return this.client.state;
  }

  /** The seats that this device holds, even while a bot plays them. */
  get held() {
    const { party, mine } = this.state;
    return party
      ? Object.keys(party.holders).filter((name) => party.holders[name] === "you")
      : mine;
  }

  get hasGuests() {
    return Object.values(this.state.party?.holders ?? {}).includes("guest");
  }

  nameOf(player) {
    return nameOf(this.state, player);
  }

  /** A walk may have to end before the change is shown, so the line is cleared until then. */
  async send(route, body) {
    await this.client.send(route, body);
    if (route === "take" && !this.held.includes(body.player)) fill(this.screen.beside);
  }

  /** Tells the table that this device is here, and learns who is not. */
  async poll() {
    if (!this.state.party || !this.state.turn || Date.now() - this.#saidHereAt < HERE_MS) return;
    this.#saidHereAt = Date.now();
    const answer = await post(["games", this.table.id, "here"], {}, 10).catch(() => null);
    if (!answer || JSON.stringify(answer.away) === JSON.stringify(this.away)) return;
    this.away = answer.away;
    this.show();
  }

  showLobby = () => (this.state.is_host ? this.showInvitation() : showLobby(this));
  showPlayers = reporting(() => showPlayers(this));
  showInvitation = reporting(() => showInvitation(this));

  /** A dialog whose `redraw` is called now, and whenever a seat changes while it is open. */
  openLiveDialog(kind, title, content, redraw) {
    redraw();
    const dialog = openDialog(kind, title, content);
    this.#redraws.add(redraw);
    dialog.addEventListener("close", () => {
      this.#redraws.delete(redraw);
      this.client.refresh();
    });
    return dialog;
  }

  /** Most states change no seat, and a redraw would take a button from under a finger. */
  show() {
    const { names, bots, party, places, paused, turn, in_lobby } = this.state;
    const seating = JSON.stringify([
      names,
      bots,
      party,
      places,
      paused,
      !turn,
      in_lobby,
      this.away,
    ]);
    if (seating === this.#seating) return;
    const isFirst = this.#seating === null;
    this.#seating = seating;
    fill(this.screen.beside, this.#line());
    this.screen.panels.showAway(party ? Object.keys(this.away) : []);
    for (const redraw of this.#redraws) redraw();
    if (invitedGame && party?.rematch) this.#followTo(party.rematch);
    else if (invitedGame && invitedGame !== this.table.id) this.#followTo(this.table.id);
    else if (isFirst) setTimeout(() => this.#welcome()); // once the screen is on the page
  }

  tellChanges(before) {
    const { state } = this;
    const hasNews = state.news && state.version !== before.version;
    if (hasNews) this.screen.note(state.news);
    if (!state.party || !before.party) return;
    if (hasNews) toast(state.news); // it outlasts a bot's next roll
    const news = this.table.players.map(({ name }) => this.#newsOf(name, before)).filter(Boolean);
    if (news.length) this.screen.note(news.join(" "));
    if (state.is_host && state.party.rematch && !before.party.rematch) {
      location.hash = `#/game/${state.party.rematch}`;
    }
    const mayBuzz = navigator.userActivation?.hasBeenActive && !recall("muted");
    if (this.client.mayAct && before.turn !== state.turn && mayBuzz) navigator.vibrate?.(80);
  }

  #welcome() {
    const { party, free, is_host, in_lobby, turn } = this.state;
    if (!party || !turn || !this.screen.beside.isConnected) return;
    if (is_host && in_lobby) this.showInvitation();
    else if (!is_host && free.length && !this.held.length) showJoining(this);
    else if (in_lobby) this.showLobby();
  }

  /** A rematch keeps the key of the invitation. */
  #followTo(game) {
    location.replace(location.pathname.replace(`/${invitedGame}-`, `/${game}-`));
  }

  #line() {
    const { party, free, is_host, paused, turn } = this.state;
    if (!party || !turn) return null;
    const line = (text, label, onclick) =>
      h("p.party-line", {}, text, label && h("button.link", { onclick }, label));
    const [claimed] = Object.keys(party.claims);
    if (is_host && claimed) return this.#claimLine(claimed);
    if (Object.values(party.claims).includes("you"))
      return line("You have asked the host for a seat.");
    const [advice] = Object.values(this.away);
    if (advice && this.held.length) return line(advice, is_host && "Players", this.showPlayers);
    if (is_host && free.length) {
      return line(`${counted(free.length, "seat")} free.`, "Show the code", this.showInvitation);
    }
    if (!is_host && paused) return line("The host has paused the game.");
    if (this.held.length) return null;
    return line(advice ?? "You are watching.", "Take a seat", () => showJoining(this));
  }

  #claimLine(player) {
    const answer = (label, give) =>
      h("button", { onclick: reporting(() => this.send("settle", { player, give })) }, label);
    const text = `Another phone asks to play for ${this.nameOf(player)}.`;
    return h(
      "p.party-line.claim",
      { role: "alert" },
      text,
      answer("Refuse", false),
      answer("Allow", true),
    );
  }

  #newsOf(player, before) {
    const { bots, party } = this.state;
    const [name, colour] = [this.nameOf(player), spoken(player)];
    if (bots[player] !== before.bots[player]) {
      return bots[player]
        ? `${botLabel(bots[player])} now plays for ${name}.`
        : `${name} is played by a person again.`;
    }
    const holder = party.holders[player];
    const isRefused =
      before.party.claims[player] === "you" && !party.claims[player] && holder !== "you";
    if (isRefused) return `The host has not given you the seat of ${colour}.`;
    if (holder === before.party.holders[player]) return null;
    if (!holder) return `The seat of ${colour} is free.`;
    if (holder === "you") return `You play ${colour}.`;
    return `${holder === "host" ? "The host" : name} now plays ${colour}.`;
  }
}
