// Remembers what the page showed for each served game, so that a reload or a new tab goes on from there.
//
// A tab's own record is in sessionStorage. The latest of any tab is in localStorage, where the next tab overwrites it:
// that loses nothing, since drafts.js keeps the rules.
import { release1Prefix } from "./drafts.js";
import { asFields } from "./fields.js";
import { erase, load, parseJSON, store } from "./storage.js";

/** @typedef {import("./served.js").Served} Served */
/**
 * @typedef {object} Visit
 * @property {import("./fields.js").Fields} fields
 * @property {string} [fileRules] what the served file held then
 * @property {boolean} userTickedMidGame
 */

/** @type {import("./storage.js").Area[]} */
const areas = ["sessionStorage", "localStorage"];

/** @param {Served} served */
function keyOf(served) {
  return `grundy:visit:${served.id ?? ""}`;
}

/**
 * @param {Served} served
 * @param {Visit} visit
 */
export function rememberVisit(served, visit) {
  const text = JSON.stringify(visit);
  for (const area of areas) {
    const stored = store(area, keyOf(served), text);
    if (!stored) erase(area, keyOf(served)); // or an older record would pass for the last
  }
}

/**
 * Gives what this tab last showed.
 * @param {Served} served
 */
export function ownVisit(served) {
  return read("sessionStorage", served);
}

/**
 * Gives what any tab last showed.
 * @param {Served} served
 * @returns {Visit | undefined}
 */
export function latestVisit(served) {
  const visit = read("localStorage", served);
  if (visit) return visit;
  const release1Text = load("localStorage", release1Prefix + (served.name ?? ""));
  const fields = asFields(parseJSON(release1Text));
  return fields && { fields, userTickedMidGame: false };
}

/**
 * @param {import("./storage.js").Area} area
 * @param {Served} served
 * @returns {Visit | undefined}
 */
function read(area, served) {
  const record = parseJSON(load(area, keyOf(served)));
  const fields = asFields(record?.fields);
  if (!fields) return undefined;
  const fileRules = typeof record.fileRules === "string" ? record.fileRules : undefined;
  return { fields, fileRules, userTickedMidGame: record.userTickedMidGame === true };
}
