// Recounts a site once for each of some changes to one character, all in memory, and prints what came of each.
//
//   node change-each.mjs RECOUNT.MJS SITE CHANGES.JSON
import fs from "node:fs";
import paths from "node:path";
import { pathToFileURL } from "node:url";

const [script, site, changesFile] = process.argv.slice(2);
const { recount } = await import(pathToFileURL(script).href);

const read = (path) => fs.readFileSync(paths.join(site, path));
const slugs = JSON.parse(read("benchmarks/index.json")).studies.map(({ slug }) => slug);
const files = new Map();

function recountStudy(slug, changedPath, changedBytes) {
  const load = async (inStudy) => {
    const path = paths.posix.join("benchmarks", slug, inStudy);
    if (!files.has(path)) files.set(path, read(path));
    return path === changedPath ? changedBytes : files.get(path);
  };
  return recount({ load, inSite: true });
}

// A study's own recount must catch a change in its folder. One elsewhere may be caught by any study's.
async function isCaught({ path, offset, digit }) {
  const bytes = Uint8Array.from(read(path));
  bytes[offset] = digit;
  const own = slugs.filter((slug) => path.startsWith(`benchmarks/${slug}/`));
  for (const slug of own.length > 0 ? own : slugs) {
    const { outcome } = await recountStudy(slug, path, bytes);
    if (outcome === "differs") return true;
  }
  return false;
}

const unchanged = [];
for (const slug of slugs) unchanged.push(await recountStudy(slug));
const caught = [];
for (const change of JSON.parse(fs.readFileSync(changesFile))) caught.push(await isCaught(change));
console.log(JSON.stringify({ unchanged, caught }));
