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

function original(path) {
  if (!files.has(path)) files.set(path, read(path));
  return files.get(path);
}

function loader(slug, bytesAt) {
  return async (inStudy) => bytesAt(paths.posix.join("benchmarks", slug, inStudy));
}

const differs = async (input) => (await recount(input)).outcome === "differs";

const isData = (path) => /\/(evidence\.json|data\.json|rows\/.*|releases\/.*)$/.test(path);

// A study's own recount must catch a change in its folder. One elsewhere may be caught by any study's.
async function isCaught({ path: changedPath, offset, digit }) {
  const bytes = Uint8Array.from(original(changedPath));
  bytes[offset] = digit;
  const whole = (path) => (path === changedPath ? bytes : original(path));

  // Most changes show without the other pages, which is several times quicker.
  const little = (path) => (path === changedPath || isData(path) ? whole(path) : Promise.reject(path));
  const own = slugs.find((slug) => changedPath.startsWith(`benchmarks/${slug}/`));
  if (own && (await differs({ load: loader(own, little) }))) return true;

  for (const slug of own ? [own] : slugs) {
    if (await differs({ load: loader(slug, whole), inSite: true })) return true;
  }
  return false;
}

const unchanged = [];
for (const slug of slugs) unchanged.push(await recount({ load: loader(slug, original), inSite: true }));
const caught = [];
if (unchanged.every(({ outcome }) => outcome !== "differs")) {
  for (const change of JSON.parse(fs.readFileSync(changesFile))) caught.push(await isCaught(change));
}
console.log(JSON.stringify({ unchanged, caught }));
