// Builds elements. Whatever is given as a child or put into a template stays text.

const SVG = "http://www.w3.org/2000/svg";
// Parsing a fragment into this is much faster than making a document for each element.
const fragmentHolder = document.implementation.createDocument(SVG, "svg").documentElement;

/** `h("button.big", {onclick}, "Roll")`. A key that begins with `--` is a CSS variable. */
export function h(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  for (const [name, value] of Object.entries(attributes ?? {})) {
    if (value === undefined || value === null || value === false) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, ...children);
}

/** Replaces an element's children, leaving out those that are false or missing. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child || child === 0));
  return element;
}

/** A template tag that gives one SVG element. Its values are escaped, unless they are elements. */
export function svg(strings, ...values) {
  const write = (value) => {
    if (Array.isArray(value)) return value.map(write).join("");
    if (value instanceof Element) return new XMLSerializer().serializeToString(value);
    return String(value).replace(/[&<>"']/g, (sign) => `&#${sign.charCodeAt(0)};`);
  };
  fragmentHolder.innerHTML = legalInXml(String.raw({ raw: strings }, ...values.map(write)));
  return document.adoptNode(fragmentHolder.firstElementChild);
}

/** An SVG document from the server, which has escaped every name in it. */
export function drawing(markup) {
  const parsed = new DOMParser().parseFromString(legalInXml(markup), "image/svg+xml");
  return document.adoptNode(parsed.documentElement);
}

const legalInXml = (markup) => markup.replace(/[^\P{Cc}\t\n\r]|[\ufffe\uffff]/gu, "\ufffd");

export const colours = (player) => ({ "--colour": player.colour, "--on-colour": player.ink });

/** A player's colour, with the letter that stands in for it. */
export const badge = (player) =>
  h("span.badge", { ...colours(player), "aria-hidden": "true" }, player.letter);

export function download(name, suffix, blob) {
  const stem =
    name
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "_")
      .replace(/^_|_$/g, "") || "ludo";
  const link = h("a", { href: URL.createObjectURL(blob), download: stem + suffix });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
