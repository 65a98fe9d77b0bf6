// The recount as a command under Node.
import { messageOf } from "./common.js";
import { downloadFrom } from "./download.js";
import { leadsOutside } from "./files.js";
import { LIST_FOR_PROGRAMS, LIST_PAGE, SITE_LISTS } from "./page-lists.js";
import { recount } from "./study.js";
import { summary } from "./summary.js";
import { asBytes, asJSON } from "./text.js";
/** @import { Bytes } from "./text.js" */
/** @import { Load, Result } from "./types.js" */

const EXIT = { holds: 0, differs: 1, usage: 2, couldNotRun: 3 };

/**
 * Node's own modules, which are loaded only there.
 * @typedef {{fs: typeof import("node:fs"), paths: typeof import("node:path")}} NodeModules
 * @typedef {{name: string, load: Load, inSite: boolean}} StudySource
 */

/**
 * The slugs in a site's benchmarks/index.json.
 * @param {Bytes} bytes
 * @returns {string[]}
 */
function listedSlugs(bytes) {
  const slugs = asJSON(bytes).studies.map((/** @type {{slug: string}} */ { slug }) => slug);
  return slugs.filter((/** @type {string} */ slug) => !leadsOutside(slug));
}

/**
 * The names of a site's studies. Taking one off the list does not hide it, and neither does deleting its folder.
 * @type {(node: NodeModules, benchmarks: string) => string[]}
 */
function studyNames({ fs, paths }, benchmarks) {
  const hasStudy = (/** @type {string} */ name) =>
    ["evidence.json", "data.json"].some((file) => fs.existsSync(paths.join(benchmarks, name, file)));
  const present = fs.readdirSync(benchmarks).filter(hasStudy);
  try {
    const listed = listedSlugs(asBytes(fs.readFileSync(paths.join(benchmarks, "index.json"))));
    return [...new Set([...present, ...listed])].sort();
  } catch {
    return present.sort(); // each study's recount says what is wrong with the list
  }
}

/**
 * A site's studies, or the one study whose folder this is.
 * @type {(node: NodeModules, dir: string) => StudySource[]}
 */
function studiesOnDisk(node, dir) {
  const { fs, paths } = node;
  /** @type {Map<string, Promise<Uint8Array>>} the site's lists, which every study reads */
  const lists = new Map();
  /** @type {(folder: string, inSite: boolean) => StudySource} */
  const source = (folder, inSite) => ({
    name: paths.basename(folder),
    inSite,
    load(path) {
      const loading = lists.get(path) ?? fs.promises.readFile(paths.join(folder, path));
      if (SITE_LISTS.includes(path)) lists.set(path, loading);
      return loading;
    },
  });

  const benchmarks = paths.resolve(dir, "benchmarks");
  if (fs.existsSync(benchmarks)) {
    // A folder with neither a home page nor a list holds only downloads, which is enough to recount from.
    const isSite = ["../index.html", "index.json"].some((file) => fs.existsSync(paths.join(benchmarks, file)));
    return studyNames(node, benchmarks).map((name) => source(paths.join(benchmarks, name), isSite));
  }

  const has = (/** @type {string} */ path) => fs.existsSync(paths.join(dir, path));
  if (!has("evidence.json") && !has("data.json")) return [];
  return [source(paths.resolve(dir), has(LIST_FOR_PROGRAMS) && has(LIST_PAGE))];
}

/**
 * The studies of the site at an address, or the one whose address ends in benchmarks/SLUG/.
 * @type {(address: string, seconds: number | undefined) => Promise<StudySource[]>}
 */
async function studiesOnWeb(address, seconds) {
  const base = new URL(address);
  base.pathname = base.pathname.replace(/\/(index\.html)?$/, "") + "/";
  /** @type {(name: string, url: URL) => StudySource} */
  const source = (name, url) => ({ name, load: downloadFrom(url, seconds), inSite: true });

  const slug = /\/benchmarks\/([^/]+)\/$/.exec(base.pathname)?.[1];
  if (slug) return [source(decodeURIComponent(slug), base)];
  const list = asBytes(await downloadFrom(base, seconds)("benchmarks/index.json"));
  return listedSlugs(list).map((name) => source(name, new URL(`benchmarks/${encodeURIComponent(name)}/`, base)));
}

/** @type {(results: Result[], unread: number) => number} */
function exitCodeOf(results, unread) {
  if (results.some(({ outcome }) => outcome === "differs")) return EXIT.differs;
  return results.some(({ outcome }) => outcome === "could-not-run") ? unread : EXIT.holds;
}

/**
 * Gives nothing for a command line that is wrong.
 * @param {string[]} args
 */
function readArguments(args) {
  const patience = args.map((arg) => /^--patience=(\d*\.?\d+)$/.exec(arg)).find(Boolean);
  const [target, ...extra] = args.filter((arg) => arg !== "--json" && arg !== patience?.[0]);
  if (!target || target.startsWith("-") || extra.length > 0) return undefined;
  return { target, json: args.includes("--json"), seconds: patience ? Number(patience[1]) : undefined };
}

/**
 * Runs the command line, and gives its exit code.
 * @type {(node: NodeModules, script: string, args: string[]) => Promise<number>}
 */
async function runCommand(node, script, args) {
  const asked = readArguments(args);
  if (!asked) {
    const name = node.paths.basename(script);
    console.error(`usage: node ${name} [--json] [--patience=SECONDS] SITE-OR-STUDY-FOLDER-OR-ADDRESS`);
    return EXIT.usage;
  }

  const { target, json, seconds } = asked;
  const isOnWeb = /^https?:\/\//.test(target);
  // Another try may mend a download. A folder that lacks a file, or has part of one, is simply not what was published.
  const unread = isOnWeb ? EXIT.couldNotRun : EXIT.differs;
  let studies;
  try {
    studies = isOnWeb ? await studiesOnWeb(target, seconds) : studiesOnDisk(node, target);
  } catch (error) {
    console.error(`${target}: the recount could not run, since the studies could not be listed: ${messageOf(error)}`);
    return unread;
  }
  if (studies.length === 0) {
    console.error(`${target}: no study here. Give a site's folder, or one with evidence.json, data.json and rows/.`);
    return EXIT.differs;
  }

  /** @type {Map<string, Result>} */
  const results = new Map();
  for (const { name, load, inSite } of studies) results.set(name, await recount({ load, inSite }));
  console.log(json ? JSON.stringify(Object.fromEntries(results), null, 2) : summary(results));
  return exitCodeOf([...results.values()], unread);
}

/** Does nothing where Node imports this file as a module. */
export async function runUnderNode() {
  const fs = await import("node:fs");
  const paths = await import("node:path");
  const { fileURLToPath } = await import("node:url");

  const [, script, ...args] = process.argv;
  if (!script || !fs.existsSync(script)) return;
  const isThisFile = fs.realpathSync(script) === fs.realpathSync(fileURLToPath(import.meta.url));
  if (isThisFile) process.exitCode = await runCommand({ fs, paths }, script, args);
}
