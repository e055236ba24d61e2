// A draft as a link, which carries its whole text in the fragment.

import { post, publicAddress } from "../api.js";
import { linkRow } from "../controls.js";
import { drawing, fill, h } from "../dom.js";
import { icon } from "../icons.js";
import { openDialog } from "../notices.js";
import { downloadDraft } from "./draft_files.js";
import { addDraft } from "./drafts.js";
import { refusal } from "./parts.js";

const SHARED = "#/editor/shared/";
const HOW =
  "It opens as a new draft, on a table at this address. At any other table, paste it under Drafts.";

export const isShared = (link) => link.includes(SHARED);

/** Makes a new draft of a link. The table bounds and unpacks it. */
export async function draftOfLink(link) {
  const packed = link.split(SHARED).at(-1).replace(/\s/g, "");
  const { text } = await post(["draft", "shared"], { packed });
  return addDraft(text, "Shared");
}

export async function openShareDialog(draft) {
  const content = h("div.form");
  const download = h(
    "button",
    { onclick: () => downloadDraft(draft) },
    icon("download"),
    "Download",
  );
  openDialog("share", "Share", content, download);
  const address = publicAddress + SHARED;
  await post(["draft", "share"], { draft: draft.text, address }).then(
    (link) => fill(content, linkParts(link)),
    (error) => fill(content, refusal(error.message)),
  );
}

function linkParts({ url, code, needs }) {
  const about = { role: "img", "aria-label": "The link, as a QR code" };
  return [
    code ? h("div.qr", about, drawing(code)) : h("small", {}, "It is too long for a QR code."),
    linkRow(url, { isPrimary: true }),
    h("small", {}, HOW),
    needs && h("p.refusal", {}, `It names ${needs}, so the other table must serve that file too.`),
  ];
}
