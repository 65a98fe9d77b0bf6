// Reading a study's files, and telling one that did not arrive whole from one that arrived and differs.
import { messageOf } from "./common.js";
import { asBytes, asJSON, asText, forEachLine, isGzipped } from "./text.js";
/** @import { Gap } from "./coverage.js" */
/** @import { Bytes } from "./text.js" */
/** @import { Download, Load, Result } from "./types.js" */

export const LEADS_OUTSIDE = "the path leads outside the study";

/** @param {string} path from evidence.json or data.json */
export function leadsOutside(path) {
  return /[\\:]/.test(path) || path.split("/").some((part) => part === "" || part === "..");
}

/** What a whole file of each kind has near its end. A host may add to the end of a page. */
const ENDINGS = new Map([
  ["html", /<\/html>/i],
  ["svg", /<\/svg>\s*$/],
  ["xml", /<\/feed>\s*$/],
  ["js", /\};\s*$/],
  ["csv", /\n$/],
  ["md", /\n$/],
  ["tex", /\\end\{table\*?\}\s*$/],
  ["jsonl", /[}\n]$/],
]);
const BYTES_NEAR_AN_END = 1 << 14;

/** @param {Bytes} bytes */
function isUnfinishedJSON(bytes) {
  try {
    asJSON(bytes);
    return false;
  } catch {
    const outsideStrings = asText(bytes).replace(/"[^"\\]*(?:\\.[^"\\]*)*"?/g, "");
    return outsideStrings.split("{").length > outsideStrings.split("}").length;
  }
}

/** @param {Bytes} bytes */
async function isUnfinishedGzip(bytes) {
  try {
    await forEachLine(bytes, () => {});
    return false;
  } catch {
    return true;
  }
}

/**
 * A file that lacks whole rows was changed, but one that stops in the middle of a row was cut off.
 * @type {(path: string, bytes: Bytes) => Promise<boolean>}
 */
async function isCutShort(path, bytes) {
  if (bytes.length < 2) return true;
  if (isGzipped(bytes)) return isUnfinishedGzip(bytes);
  const extension = path.replace(/\.gz$/, "").split(".").at(-1) ?? "";
  if (extension === "json") return isUnfinishedJSON(bytes);
  return ENDINGS.get(extension)?.test(asText(bytes.subarray(-BYTES_NEAR_AN_END))) === false;
}

/**
 * A host, or a network's sign-in, may answer any address with a page of its own.
 * @type {(path: string, bytes: Bytes) => boolean}
 */
function isAnotherPage(path, bytes) {
  if (path.endsWith(".html")) return !/data-figure|Made with Recount/.test(asText(bytes));
  return /^\s*<(!doctype html|html)/i.test(asText(bytes.subarray(0, 64)));
}

class AnotherPageError extends Error {
  message = "what came was not that file";
}

/** Some hosts, such as S3, answer 403 for a file that they do not have. */
const STATUSES_OF_NO_FILE = [403, 404, 410];

/**
 * Whether a folder or a server said that it has no such file, as against failing to give it.
 * @param {any} error
 */
function saysNoFile(error) {
  return error?.code === "ENOENT" || STATUSES_OF_NO_FILE.includes(error?.status) || error instanceof AnotherPageError;
}

/** @param {Bytes} bytes */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @typedef {object} Need
 * @property {boolean} [essential] nothing can be recounted without it
 * @property {boolean} [optional] a sound site may lack it
 * @property {number} [bytes] its size, where evidence.json records that
 */

/** The files of one recount. It notes which were read, and what was wrong with any. */
export class Files {
  /** @type {Set<string>} */
  read = new Set();
  /** @type {Result["files"]} */
  problems = [];
  /** @type {Map<Gap, string[]>} */
  gaps = new Map();

  /**
   * @param {Load} load
   * @param {boolean} inSite whether the whole site is there, so that no file may be absent
   */
  constructor(load, inSite) {
    this.load = load;
    this.inSite = inSite;
  }

  /** @type {(path: string, problem: string) => void} */
  differs(path, problem) {
    this.problems.push({ path, problem });
  }

  /** @type {(gap: Gap, ...paths: string[]) => void} */
  leaveOut(gap, ...paths) {
    this.gaps.set(gap, [...(this.gaps.get(gap) ?? []), ...paths]);
  }

  /**
   * Gives what `use` makes of a file, or nothing where there is a problem with it.
   * @template T
   * @param {string} path
   * @param {(bytes: Bytes) => T | Promise<T>} use
   * @param {Need} [need]
   */
  async open(path, use, need = {}) {
    const bytes = await this.fetchWhole(path, need);
    if (!bytes) return undefined;
    this.read.add(path);
    try {
      return await use(bytes);
    } catch (error) {
      this.differs(path, `It could not be read: ${messageOf(error)}`);
      return undefined;
    }
  }

  /**
   * As `open`, for a file whose path comes from the study's own data.
   * @template T
   * @param {string} path
   * @param {(bytes: Bytes) => T | Promise<T>} use
   * @param {Need} [need]
   */
  async openInside(path, use, need) {
    if (!leadsOutside(path)) return this.open(path, use, need);
    this.differs(path, `It could not be read: ${LEADS_OUTSIDE}`);
    return undefined;
  }

  /**
   * As `open`, for a file whose hash is in evidence.json.
   * @template T
   * @param {Download} download
   * @param {(bytes: Bytes) => T | Promise<T>} use
   * @param {Need} [need]
   */
  openHashed({ path, bytes: size, sha256 }, use, need) {
    const useChecked = async (/** @type {Bytes} */ bytes) => {
      const wasUnzipped = path.endsWith(".gz") && !isGzipped(bytes);
      if (wasUnzipped || !globalThis.crypto?.subtle) this.leaveOut("hashes", path);
      else if ((await hashOf(bytes)) !== sha256) this.differs(path, "Its SHA-256 is not the one in evidence.json.");
      return use(bytes);
    };
    return this.openInside(path, useChecked, { ...need, bytes: size });
  }

  /** @type {(path: string, need: Need) => Promise<Bytes | undefined>} */
  async fetchWhole(path, need) {
    try {
      const bytes = asBytes(await this.load(path));
      const mayBeShort = bytes.length < (need.bytes ?? Infinity);
      if (isAnotherPage(path, bytes)) throw new AnotherPageError();
      if (mayBeShort && (await isCutShort(path, bytes))) throw new Error("it stops short of its end");
      return bytes;
    } catch (error) {
      this.noteFailure(path, need, error);
      return undefined;
    }
  }

  /**
   * A folder that lacks a page is known to differ from what was built. A server that gives none may do so next time.
   * @type {(path: string, need: Need, error: any) => void}
   */
  noteFailure(path, { essential, optional, bytes }, error) {
    if (optional && saysNoFile(error)) return;
    const isAbsent = error?.code === "ENOENT";
    const isData = essential || bytes !== undefined;
    if (!this.inSite && !essential) {
      this.leaveOut("absent-files", path);
    } else if (isAbsent && !isData) {
      this.differs(path, "The site lacks it.");
    } else {
      const cause = isAbsent ? "it is not there" : messageOf(error);
      this.problems.push({ path, problem: `It could not be read: ${cause}.`, unread: true });
    }
  }
}
