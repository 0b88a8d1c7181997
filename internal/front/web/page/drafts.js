// Stores drafts: rules that exist nowhere else, with the fields that went with them.
//
// Each draft has a key of its own in localStorage, and only the tab that made a key writes to it. So two tabs never
// overwrite each other. A draft goes only when the user deletes it, or when the same rules are stored anew.
import { asFields, blank } from "./fields.js";
import { erase, load, parseJSON, store, storedKeys } from "./storage.js";

/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {object} Draft
 * @property {string} key
 * @property {Fields} fields
 * @property {string} game the name of what was served then, or ""
 * @property {number} time in milliseconds since 1970, or 0 if that is not known
 * @property {boolean} damaged it could not be read, and its rules are the stored text as it is
 */

const draftPrefix = "grundy:draft:";

/** Release 1 kept one record of fields for each served name, under this prefix and that name. */
export const release1Prefix = "grundy ";

// An edit that removes more than this many characters, or more than half of them, begins a new draft.
const mostRemoved = 100;

/** @type {Map<string, string>} drafts that the browser has not taken, as JSON by key */
const unstored = new Map();

/** @type {{key: string, rules: string} | undefined} the draft that this tab's typing goes into */
let current;

/** Whether some draft will be lost when the tab closes. */
export function hasUnstoredDrafts() {
  return unstored.size > 0;
}

/** Tries again to store what the browser has refused. */
export function storeUnstoredDrafts() {
  for (const [key, text] of unstored) {
    if (store("localStorage", key, text)) unstored.delete(key);
  }
}

/** Gives the drafts of all tabs, newest first, and the same rules only once. */
export function listDrafts() {
  /** @type {Map<string, Draft>} */
  const byRules = new Map();
  for (const draft of allDrafts().sort((a, b) => b.time - a.time)) {
    if (!byRules.has(draft.fields.rules)) byRules.set(draft.fields.rules, draft);
  }
  return [...byRules.values()];
}

/**
 * Stores the fields as they are being edited, in place of their last version.
 * @param {Fields} fields
 * @param {string} game
 */
export function updateDraft(fields, game) {
  if (current && isRewrite(current.rules, fields.rules)) current = undefined;
  if (!current && draftsOf(fields.rules).length > 0) return;
  current = { key: current?.key ?? newKey(), rules: fields.rules };
  write(current.key, fields, game);
}

/** Leaves the present draft as it is: later typing begins another. */
export function endDraft() {
  current = undefined;
}

/**
 * Stores the fields under a key that no tab will write to again.
 * @param {Fields} fields
 * @param {string} game
 */
export function keepDraft(fields, game) {
  // The copies are listed first, so that two tabs that do this at once cannot each delete the other's.
  const copies = draftsOf(fields.rules);
  const key = newKey();
  write(key, fields, game);
  if (unstored.has(key)) return;
  for (const copy of copies) remove(copy.key);
}

/** @param {string} rules */
export function deleteDrafts(rules) {
  for (const draft of draftsOf(rules)) remove(draft.key);
  storeUnstoredDrafts();
}

/** @param {string} rules */
function draftsOf(rules) {
  return allDrafts().filter((draft) => draft.fields.rules === rules);
}

function allDrafts() {
  const stored = storedKeys("localStorage").filter((key) => isDraftKey(key) && !unstored.has(key));
  return [...stored, ...unstored.keys()].map(read);
}

/** @param {string} key */
function isDraftKey(key) {
  return key.startsWith(draftPrefix) || key.startsWith(release1Prefix);
}

function newKey() {
  return draftPrefix + crypto.getRandomValues(new BigUint64Array(1))[0];
}

/**
 * @param {string} key
 * @returns {Draft}
 */
function read(key) {
  const text = unstored.get(key) ?? load("localStorage", key) ?? "";
  let record = parseJSON(text);
  if (key.startsWith(release1Prefix)) record = { fields: record, game: key.slice(release1Prefix.length) };
  const fields = asFields(record?.fields);
  if (!fields) return { key, fields: { ...blank, rules: text }, game: "", time: 0, damaged: true };
  const game = typeof record.game === "string" ? record.game : "";
  const time = typeof record.time === "number" ? record.time : 0;
  return { key, fields, game, time, damaged: false };
}

/**
 * @param {string} key
 * @param {Fields} fields
 * @param {string} game
 */
function write(key, fields, game) {
  unstored.set(key, JSON.stringify({ fields, game, time: Date.now() }));
  storeUnstoredDrafts();
}

/** @param {string} key */
function remove(key) {
  unstored.delete(key);
  erase("localStorage", key);
}

/**
 * Whether one edit has removed much of the text, as pasting over all of it does.
 * @param {string} before
 * @param {string} after
 */
function isRewrite(before, after) {
  const shorter = Math.min(before.length, after.length);
  let sameStart = 0;
  while (sameStart < shorter && before[sameStart] === after[sameStart]) sameStart++;
  let sameEnd = 0;
  while (sameStart + sameEnd < shorter && before.at(-1 - sameEnd) === after.at(-1 - sameEnd)) sameEnd++;
  const removed = before.length - sameStart - sameEnd;
  return removed > Math.min(mostRemoved, before.length / 2);
}
