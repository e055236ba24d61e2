// All the games, drafts and trained bots as one file: downloading it, and restoring from it.

import { blobOf, post } from "../api.js";
import { download } from "../dom.js";
import { toast } from "../notices.js";
import { capital, counted } from "../words.js";

export async function downloadBackup() {
  const day = new Date().toLocaleDateString("sv"); // as in 2026-12-31
  const backup = await blobOf("backup");
  download(`ludo backup ${day}`, ".json", backup);
  const { left_out } = await new Response(backup).json();
  const games = counted(left_out, "unfinished game");
  if (left_out) toast(`The backup leaves out ${games} on own phones, whose hands are secret.`);
}

/** Only the start of the file is read, so a backup that is cut short still counts as one. */
export const isBackup = async (file) =>
  /^\s*{\s*"ludo_kit_backup"/.test(await file.slice(0, 100).text());

/** Returns sentences that tell the outcome. A refused item does not stop the others. */
export async function restore(file) {
  const { ludo_kit_backup: format, items } = await parsed(file);
  const added = { games: 0, drafts: 0, bots: 0 };
  const refusals = [];
  for (const item of items) {
    await post(["backup"], { format, item }).then(
      ({ is_new }) => (added[item.kind] += is_new),
      (error) => refusals.push(error.message.replace(/\.$/, "")),
    );
  }
  const known = items.length - added.games - added.drafts - added.bots - refusals.length;
  const sentences = [
    `Restored ${counted(added.games, "game")} and ${counted(added.drafts, "draft")}.`,
    added.bots && `Also restored ${counted(added.bots, "trained bot")}.`,
    known && `${known} ${known === 1 ? "was" : "were"} here already.`,
    refusals.length && `${refusals.length} could not be restored. ${capital(refusals[0])}.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

async function parsed(file) {
  const backup = await new Response(file).json().catch(() => null);
  if (Array.isArray(backup?.items)) return backup;
  throw new Error(`“${file.name}” is a backup that is cut short or damaged.`);
}
