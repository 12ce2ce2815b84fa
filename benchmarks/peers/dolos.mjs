// Dolos's similarity for each pair of a class. It reads {k, w, classes} as JSON: a class is a list of token lists.
// Run by benchmarks/copies.py, in a folder where `npm install @dodona/dolos-core` has been run.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const installed = createRequire(join(process.cwd(), "here.js")).resolve("@dodona/dolos-core");
const { File, FingerprintIndex, Region, TokenizedFile } = await import(pathToFileURL(installed));
const { k, w, classes } = JSON.parse(readFileSync(0, "utf8"));

const similarities = classes.map((projects) => {
  const files = projects.map((tokens, number) => {
    const lines = tokens.map((_, line) => new Region(line, 0, line, 1));
    return new TokenizedFile(new File(`${number}`, tokens.join("\n")), tokens, lines);
  });
  // As here, what over half of the class has is left out.
  const index = new FingerprintIndex(k, w, false, Math.floor(files.length / 2));
  index.addFiles(files);
  return index.allPairs().map((pair) => [+pair.leftFile.path, +pair.rightFile.path, pair.similarity || 0]);
});
console.log(JSON.stringify(similarities));
