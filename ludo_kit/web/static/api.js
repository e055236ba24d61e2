// The page's only way to the table. Paths are relative, so they carry the secret of the page's address.

import { randomId, recall, remember, sitePath } from "./storage.js";

const PROXY_FAILURES = [502, 503, 504, 530];

/** The one game that this page may show, if its address is an invitation. */
export const invitedGame = location.pathname.match(/\/join\/([0-9a-f]+)-[0-9a-f]+\/[^/]*$/)?.[1];

/** A site that `ludo-kit export` wrote has no server. What needs one shows `NEEDS_SERVER` there. */
export const hasServer = !sitePath;
export const NEEDS_SERVER = "Own phones and training need the server: run “ludo-kit serve”.";

/** Where a link to this table leads. A served page's own path ends in the host's secret. */
export const publicAddress = new URL(hasServer ? "../" : "./", document.baseURI).href;

export class RequestError extends Error {
  /** The status is 0 if the server did not answer. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

const apiUrl = (...parts) =>
  new URL(`api/${parts.map(encodeURIComponent).join("/")}`, document.baseURI).href;

/** The token by which a guest holds its seats. The table keeps only its hash. */
function deviceToken() {
  if (!recall("device")) remember("device", randomId(4));
  return recall("device");
}

let transport = {
  send(parts, options) {
    const headers = { ...options.headers, ...(invitedGame && { "x-device": deviceToken() }) };
    return fetch(apiUrl(...parts), { ...options, headers }).catch(() => null);
  },
  addressOf: (parts, edition) => apiUrl(...parts) + (edition ? `?${edition}` : ""),
  changesOf: (game) => new EventSource(apiUrl("games", game, "changes")),
};

/** An exported site puts its own transport in place of HTTP, before the page asks anything. */
export function useTransport(other) {
  transport = other;
}

async function request(parts, options = {}) {
  const response = await transport.send(parts, options);
  const { error } = response?.ok === false ? await response.json().catch(() => ({})) : {};
  const isSilent = !response || (!error && PROXY_FAILURES.includes(response.status));
  document.getElementById("offline").hidden = !isSilent;
  if (isSilent) throw silence();
  if (response.ok) return response;
  throw new RequestError(response.status, error ?? "The table went wrong; see its terminal.");
}

export const get = (...parts) => jsonOf(request(parts));

/** A request that was sent as a phone lost its network can hang, so one may be given `seconds`. */
export const getWithin = (seconds, ...parts) => jsonOf(request(parts, { signal: within(seconds) }));

export function post(parts, body = {}, seconds) {
  const headers = { "content-type": "application/json" };
  const options = { method: "POST", headers, body: JSON.stringify(body), signal: within(seconds) };
  return jsonOf(request(parts, options));
}

export const remove = (...parts) => jsonOf(request(parts, { method: "DELETE" }));

export const blobOf = async (...parts) => (await request(parts)).blob();

/** An address for an image, a frame or a script. Another `edition` is never taken from a cache. */
export const addressOf = async (parts, edition) => transport.addressOf(parts, edition);

/** A stream of events. Its messages hold a mark that differs after each change of the game. */
export const changesOf = (game) => transport.changesOf(game);

const within = (seconds) => seconds && AbortSignal.timeout(1000 * seconds);

const silence = () => new RequestError(0, "The table is not answering.");

const jsonOf = async (asking) => (await asking).json().catch(() => Promise.reject(silence()));
