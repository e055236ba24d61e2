// The draft that this tab is editing. It is saved at each change, and follows other tabs.

import { toast } from "../notices.js";
import { addDraft, chosenDraft, isKept, readDraft, saveDraft, unkeptDrafts } from "./drafts.js";

const FIRST_DRAFT = `# Only what differs from classic is written here.
extends: classic
name: Our Ludo
`;

// It outlives the editor's screen, as drafts that were refused by the storage do.
addEventListener("beforeunload", (event) => unkeptDrafts().length && event.preventDefault());

export class OpenDraft {
  #draft;

  constructor(signal, onOthersChange) {
    this.#draft = chosenDraft(location.hash.split("/")[2]) ?? addDraft(FIRST_DRAFT);
    this.#putInAddress();
    const follow = () => {
      const latest = readDraft(this.id);
      if (!latest || latest.text === this.text) return;
      this.#draft = latest;
      onOthersChange(latest.text);
    };
    addEventListener("storage", follow, { signal });
    addEventListener("pageshow", follow, { signal });
  }

  get id() {
    return this.#draft.id;
  }

  get name() {
    return this.#draft.name;
  }

  get text() {
    return this.#draft.text;
  }

  get isKept() {
    return isKept(this.#draft);
  }

  save(text) {
    const { id } = this;
    this.#draft = saveDraft(this.#draft, text);
    if (this.id === id) return;
    this.#putInAddress();
    toast("Another tab has changed this draft, so yours goes on as a copy. Both are under Drafts.");
  }

  /** Puts it back, if another tab has deleted it. */
  restore() {
    if (!readDraft(this.id)) this.save(this.text);
  }

  /** So that a reload keeps each tab on its own draft. */
  #putInAddress() {
    history.replaceState(null, "", `#/editor/${this.id}`);
  }
}

/** Opens the editor on a draft. */
export function edit(draft, note) {
  location.hash = `#/editor/${draft.id}`;
  if (note) toast(note);
}
