// Speaks to the server. Paths are relative, so they carry the secret of the page's address.

export class Refusal extends Error {
  /** The status is 0 if the server did not answer. */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export const apiUrl = (...parts) =>
  new URL(`api/${parts.map(encodeURIComponent).join("/")}`, document.baseURI).href;

export async function request(parts, options) {
  const response = await fetch(apiUrl(...parts), options).catch(() => null);
  document.getElementById("offline").hidden = response !== null;
  if (response === null) throw new Refusal(0, "The table is not answering.");
  if (response.ok) return response;
  const { error } = await response.json().catch(() => ({}));
  throw new Refusal(response.status, error ?? "The table went wrong; see its terminal.");
}

export const get = async (...parts) => (await request(parts)).json();

export async function post(parts, body = {}) {
  const headers = { "content-type": "application/json" };
  return (await request(parts, { method: "POST", headers, body: JSON.stringify(body) })).json();
}
