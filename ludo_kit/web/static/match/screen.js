// The custom match: a game, who sits where, and the rules that they play by.

import { get, hasServer, NEEDS_SERVER, post } from "../api.js";
import { switchRow } from "../controls.js";
import { fill, h } from "../dom.js";
import { fetchDrafts, requireDraft } from "../editor/drafts.js";
import { icon } from "../icons.js";
import { reporting } from "../notices.js";
import { recall, remember } from "../storage.js";
import { capital } from "../words.js";
import { gameCard, gamesOn } from "./gallery.js";
import { noOverrides, Overrides, recalled } from "./overrides.js";
import { Rules } from "./rules.js";
import { SavedGames } from "./saved.js";
import { Seatings } from "./seating.js";
import { Seats } from "./seats.js";
import { Training } from "./training.js";

const OWN_PHONES = {
  label: "Everyone on their own phone",
  says: "Shows a code for the others to scan.",
};

const QUICK = {
  label: "Quick match",
  says: "Any roll brings a piece out, and the first piece home wins.",
};

const isFaultyDraft = ({ faults, trouble }) => faults.length > 0 && trouble.length === 0;

export class MatchScreen {
  title = "Custom match";
  #form = h("section.setup.card");
  #gallery = h("div.gallery", { role: "radiogroup", "aria-label": "Game" });
  #trouble = h("div.trouble", { role: "alert" });
  #button = h("button.primary.big", {}, icon("play"), "Start game");
  #phones = switchRow(OWN_PHONES, false, () => {});
  #quick = switchRow(QUICK, recall("quick", false), (on) => {
    remember("quick", on);
    this.#onRulesChanged();
  });
  #training = new Training(
    () => this.#mayTrain && this.#choice,
    () => this.#match.seats.seatHardLumi(),
  );
  #saved = new SavedGames(() => Promise.all([this.servedChanged(), this.#training.ask()]));
  #seatings = new Seatings();
  #carried = noOverrides();
  #ownOverrides = new Map(); // by game
  #match; // the chosen game, with its seats, overrides and rules
  #onRulesChanged = reporting(() => this.#tryOverrides());
  #asked = 0;
  #isStarting = false;

  constructor({ ofDraft, draftId }) {
    Object.assign(this, { ofDraft, draftId });
    this.#button.addEventListener(
      "click",
      reporting(() => this.#start()),
    );
  }

  async open() {
    await this.servedChanged();
    if (this.ofDraft) requireDraft(this.draftId);
    const head = h("div.heading", {}, h("h1", {}, this.title), this.#saved.resume);
    const games = h("section.games", {}, head, this.#gallery);
    this.element = h("main.match", {}, games, this.#form, this.#saved.element);
    requestAnimationFrame(() => {
      const card = this.#gallery.querySelector(":checked").parentElement;
      this.#gallery.scrollLeft = card.offsetLeft - card.offsetWidth;
    });
  }

  async servedChanged() {
    [this.menu] = await Promise.all([get("menu"), fetchDrafts(), this.#saved.turnTo()]);
    const games = gamesOn(this.menu);
    const drafts = this.ofDraft ? games.filter(({ draftId }) => draftId) : [];
    const chosen =
      games.find(({ key }) => key === this.chosen) ??
      drafts.find(({ draftId }) => draftId === this.draftId) ??
      drafts[0] ??
      games[0];
    const choose = reporting((game) => this.#choose(game));
    fill(
      this.#gallery,
      games.map((game) => gameCard(game, game === chosen, () => choose(game))),
    );
    await this.#choose(chosen);
  }

  poll() {
    return Promise.all([this.#saved.poll(), this.#training.poll()]);
  }

  /** The game and its switches. */
  get #rules() {
    const { game, setup, overrides } = this.#match;
    const quick = setup.can_be_quick && this.#quick.control.checked;
    return { ...game.source, ...overrides.changes, quick };
  }

  get #choice() {
    return { ...this.#rules, seats: this.#match.seats.taken };
  }

  get #mayTrain() {
    const [{ served }, game] = [this.menu, this.#match?.game];
    return hasServer && (game?.draftId || (served.is_file && game?.key === served.id));
  }

  async #choose(game) {
    this.chosen = game.key;
    const asked = ++this.#asked;
    if (this.#match) this.#allowStart();
    const setup = await post(["setup"], game.source);
    const match = setup.faults.length ? null : await this.#prepare(game, setup);
    if (asked !== this.#asked) return;
    this.#match = match;
    const edit = game.draftId && h("a.link", { href: `#/editor/${game.draftId}` }, "Edit");
    const title = h("div.heading", {}, h("h2", {}, setup.name ?? game.name), edit);
    this.#showTrouble(setup);
    if (!match) return void fill(this.#form, h("header", {}, title), this.#trouble);
    const actions = h("div.actions", {}, match.rules.reminder, this.#button);
    fill(
      this.#form,
      h("header", {}, title, h("p", {}, setup.description)),
      match.seats.element,
      this.#training.element,
      setup.can_be_quick && this.#quick,
      hasServer ? this.#phones : h("small", {}, NEEDS_SERVER),
      match.rules.element,
      h("footer", {}, this.#trouble, match.seats.advice, actions),
    );
    this.#allowStart();
    if (match.overrides.areAny || this.#rules.quick) await this.#tryOverrides();
  }

  /** A draft is played as it is written: no switch comes to it from another game or match. */
  async #prepare(game, setup) {
    const last = recall(memoryKey(game), {});
    const own = this.#ownOverrides.get(game.key) ?? recalled(setup, !game.draftId && last.switches);
    this.#ownOverrides.set(game.key, own);
    const overrides = new Overrides(setup, game.draftId ? own : this.#carried, own);
    const fetchOffers = async () => {
      if (!overrides.offered.length)
        overrides.offered = (await post(["house-rules"], game.source)).house_rules;
    };
    if (overrides.needOffers) await fetchOffers();
    const seats = new Seats(setup, this.#seatings.for(game.key, setup, last.seats), () => {
      this.#seatings.note(game.key, seats.seating);
      this.#allowStart();
    });
    const rules = new Rules(overrides, fetchOffers, this.#onRulesChanged);
    return { game, setup, seats, overrides, rules };
  }

  /** Asks the server what is wrong with the overrides, and what they do to the rules and seats. */
  async #tryOverrides() {
    const match = this.#match;
    const asked = this.#rules;
    match.asked = asked;
    const answer = await post(["setup"], asked);
    if (match !== this.#match || asked !== match.asked) return;
    this.#showTrouble(answer);
    if (isFaultyDraft(answer)) return;
    match.rules.show(answer);
    if (!answer.trouble.length) match.seats.offer(answer);
    this.#allowStart();
  }

  #allowStart() {
    const { game, seats } = this.#match;
    this.#button.disabled = game.key !== this.chosen || !seats.areEnough;
    this.#training.refresh();
  }

  #showTrouble(answer) {
    const { served } = this.menu;
    const ofFile = this.chosen === served.id ? served.faults : [];
    const sentences = [
      ofFile.length > 0 && "The file has errors, so its last version without any is offered.",
      ...ofFile.map(faultSentence),
      isFaultyDraft(answer) &&
        "This draft has errors, so it cannot be played yet. Edit shows them.",
      ...answer.trouble,
    ];
    fill(
      this.#trouble,
      sentences.map((sentence) => sentence && h("p", {}, sentence)),
    );
  }

  /** The button stays enabled meanwhile, so that it keeps the focus if the game is refused. */
  async #start() {
    if (this.#isStarting) return;
    this.#isStarting = true;
    const { game, setup, seats, overrides } = this.#match;
    try {
      const open = this.#phones.control.checked;
      const { id } = await post(["start"], { ...this.#choice, names: seats.namesOfPeople, open });
      remember(memoryKey(game), {
        seats: this.#seatings.memory(setup, seats.seating),
        switches: overrides.memory,
      });
      location.hash = `#/game/${id}`;
    } catch (error) {
      this.#isStarting = false;
      throw error;
    }
  }
}

/** All drafts share one key, under which their seats are remembered. */
const memoryKey = (game) => `match.${game.draftId ? "" : game.key}`;

function faultSentence({ file, line, message }) {
  const name = file.split(/[/\\]/).at(-1);
  const place = line ? `Line ${line} of ${name}` : capital(name);
  return `${place}: ${message}`;
}
