// Writes the built file, and beside it the licence of each package that went into it.

import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const VENDOR = "../../ludo_kit/web/static/vendor";

const { metafile } = await build({
  entryPoints: ["entry.js"],
  outfile: `${VENDOR}/codemirror.js`,
  banner: { js: "// CodeMirror 6, built by tools/codemirror. See codemirror-licences.txt." },
  bundle: true,
  minify: true,
  format: "esm",
  metafile: true,
});

const folders = Object.keys(metafile.inputs).flatMap(
  (path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? [],
);
const licences = [...new Set(folders)].sort().map((folder) => {
  const { name, version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  return `== ${name} ${version}\n\n${readFileSync(`${folder}/LICENSE`, "utf8").trim()}\n`;
});
writeFileSync(`${VENDOR}/codemirror-licences.txt`, licences.join("\n"));
