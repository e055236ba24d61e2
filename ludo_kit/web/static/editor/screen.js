// The editor's screen. main.js loads it, and so CodeMirror, only when it is opened.

import { get } from "../api.js";
import { toast } from "../notices.js";
import { fetchDrafts, requireDraft } from "./drafts.js";
import { Editor } from "./editor.js";
import { draftOfLink, isShared } from "./sharing.js";

export class EditorScreen {
  title = "Editor";
  #closing = new AbortController();

  async open() {
    const asking = [get("menu"), get("draft", "language"), fetchDrafts()];
    const [menu, language] = await Promise.all(asking);
    if (this.#closing.signal.aborted) return;
    if (isShared(location.hash)) {
      const { id, name } = await draftOfLink(location.hash);
      history.replaceState(null, "", `#/editor/${id}`); // so that a reload makes no second draft
      toast(`${name} is now one of your drafts.`);
    }
    requireDraft(location.hash.split("/")[2]);
    if (this.#closing.signal.aborted) return;
    this.editor = new Editor(menu.rulesets, language, this.#closing.signal);
    this.element = this.editor.element;
  }

  close() {
    this.#closing.abort();
  }

  servedChanged() {
    this.editor.checker.now();
  }

  poll() {
    return this.editor.poll();
  }
}
