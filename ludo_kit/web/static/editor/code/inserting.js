// How a completion is put into the text.

import { snippet, startCompletion } from "../../vendor/codemirror.js";

/** The cursor goes to each `#{BLANK}`, and then to the end. `goesOn` offers what may follow. */
export const inserting =
  (template, { goesOn = false } = {}) =>
  (view, completion, from, to) => {
    snippet(`${template}#{}`)(view, completion, from, to);
    if (goesOn) startCompletion(view);
  };
