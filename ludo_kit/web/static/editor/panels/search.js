// Searches rules and phrases by a query in everyday words. One word is enough, and more rank higher.

const FILLERS = new Set(
  `a an and any are be by can for get gets i if in is it its my of on one or player piece should
  that the their then to want we when with you your`.split(/\s+/),
);
// The first of each line stands for the others.
const SYNONYMS = [
  "captur kill eat knock hit kick bump",
  "roll throw dic die",
  "card draw",
  "yard bas jail nest",
  "out enter",
  "again another extra bonus",
  "swap switch trad exchang",
  "miss skip",
  "goe go send sent return",
  "lead leader first front furthest",
  "hom finish goal",
  "allow forbid forbidden cannot",
  "branch shortcut fork",
  "2 two twic",
  "3 thre third",
  "6 six sixe",
].map((line) => line.split(" "));

function stemsOf(text) {
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const stems = words
    .filter((word) => !FILLERS.has(word))
    .map((word) => word.replace(/(?<=\d)s$|(?<=\w{3})(ing|ed|es|e|(?<!s)s)$/, ""));
  return [...new Set(stems.map((stem) => SYNONYMS.find((it) => it.includes(stem))?.[0] ?? stem))];
}

/** The things whose `about` shares the most words with the query, the best first. */
export function matching(query, things, about) {
  const wanted = stemsOf(query);
  const score = (thing) => {
    const stems = stemsOf(about(thing));
    const isThere = (word) => stems.some((it) => (word[2] ? it.startsWith(word) : it === word));
    const shared = wanted.filter(isThere).length;
    return shared && shared + 1 / (1 + stems.length); // of equals, the one that says less else
  };
  const scored = things.map((thing) => [thing, score(thing)]).filter(([, points]) => points > 0);
  return scored.sort((one, other) => other[1] - one[1]).map(([thing]) => thing);
}
