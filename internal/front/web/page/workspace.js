// Decides what the fields hold. Every change to them comes through here, so that rules which exist nowhere else are
// stored as they are typed, and are never replaced without a way back.
import { byId } from "./dom.js";
import { endDraft, hasUnstoredDrafts, keepDraft, listDrafts, storeUnstoredDrafts, updateDraft } from "./drafts.js";
import { blank, readFields, writeFields } from "./fields.js";
import { gameNamed, gameWithSource, openingOf } from "./gallery.js";
import { latestVisit, ownVisit, rememberVisit } from "./last-visit.js";
import { actionButton, hideNotice, showNotice } from "./notices.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {import("./served.js").Served} Served */

const starterRules = `"""Take 2, 3 or 5 marbles, or else lose."""
takes = (2, 3, 5)

def moves(n):
    return [n - k for k in takes if k <= n]
`;
export const starterFields = { ...blank, rules: starterRules, position: "16" };

/** @type {Served} */
let served = {};

/** @type {string | undefined} what the served rule file held when it could last be read */
let fileRules;

/** A tick that the user made stays. Any other belongs to the position that came with it. */
let userTickedMidGame = false;

/** @type {string | undefined} the rules that a notice offers to bring back */
let replacedRules;

/** Is called after each change to the fields. */
let onChange = () => {};

/**
 * @param {Served} first
 * @param {() => void} listener is called after each change to the fields
 */
export function startWorkspace(first, listener) {
  onChange = listener;
  openServed(first);
  for (const id of Object.keys(blank)) {
    byId(id).addEventListener("input", () => onInput(id));
  }
  addEventListener("beforeunload", (event) => {
    storeUnstoredDrafts();
    if (hasUnstoredDrafts()) event.preventDefault(); // the browser then asks before it leaves
  });
}

/**
 * Takes in a change to the served file, or to which game is served.
 * @param {Served} now
 */
export function followServed(now) {
  if (now.id !== served.id) {
    keepOwnRules();
    openServed(now);
    return;
  }
  served = now;
  if (hasUsableFile() && now.source !== fileRules) showFile();
  fieldsChanged();
}

/**
 * Puts other rules in the editor, with the fields that go with them.
 * @param {Fields} fields
 */
export function replaceFields(fields) {
  if (fields.rules !== byId("rules").value) keepOwnRules();
  if ("at" in fields) userTickedMidGame = false;
  writeFields(fields);
  fieldsChanged();
}

/**
 * Sets some fields other than the rules.
 * @param {Fields} fields
 */
export function changeFields(fields) {
  writeFields(fields);
  fieldsChanged();
}

/** Gives the name of the game in the editor. */
export function gameName() {
  return gameWithSource(byId("rules").value)?.name ?? served.name ?? "your game";
}

/** Whether an empty editor stands for the served game, which then has no rules to show: a graph, say. */
export function servesOtherThanRules() {
  return served.name !== undefined && served.source === undefined && fileRules === undefined;
}

/** Gives the drafts that the editor does not hold. */
export function otherDrafts() {
  const shown = byId("rules").value;
  return listDrafts().filter(({ fields }) => fields.rules !== shown && isOwn(fields.rules));
}

/** Shows how many drafts there are, and whether the browser has stored them. */
export function showDraftStatus() {
  const count = otherDrafts().length;
  byId("open-drafts").textContent = count > 0 ? `Drafts (${count})` : "Drafts";
  if (!hasUnstoredDrafts()) {
    hideNotice("storage");
    return;
  }
  const text =
    "This browser cannot store your rules: its storage is full or blocked. Copy them before you close the tab.";
  showNotice("storage", { text, warning: true });
}

/** Whether a rule file is served, and has rules that the page can follow. */
function hasUsableFile() {
  return served.source !== undefined && !served.fault;
}

/**
 * Whether the rules are the user's own, which cannot be had again from the gallery or the served file.
 * @param {string} rules
 */
function isOwn(rules) {
  const inFile = rules === fileRules && !served.fault;
  return rules.trim() !== "" && rules !== starterRules && !gameWithSource(rules) && !inFile;
}

/**
 * Fills the page as it was last left for this game.
 * @param {Served} now
 */
function openServed(now) {
  served = now;
  const own = ownVisit(now);
  const visit = own ?? latestVisit(now);
  fileRules = visit?.fileRules;
  userTickedMidGame = visit?.userTickedMidGame ?? false;
  writeFields(visit?.fields ?? openingFields());
  // A new tab shows the served file, and so does a reload after the file was saved.
  if (hasUsableFile() && (!own || now.source !== fileRules)) showFile();
  fieldsChanged();
}

/** @returns {Fields} */
function openingFields() {
  if (served.name === undefined) return starterFields;
  const builtIn = gameNamed(served.name);
  return builtIn ? openingOf(builtIn) : blank;
}

/** Puts the served file's rules in the editor. */
function showFile() {
  const shown = byId("rules").value;
  const rules = served.source ?? "";
  if (shown !== rules) {
    keepOwnRules();
    // A built-in game's position and settings mean nothing to the file.
    const leavesBuiltIn = shown !== fileRules && gameWithSource(shown);
    writeFields(leavesBuiltIn ? { ...blank, rules } : { rules });
  }
  fileRules = rules;
}

/** Keeps the editor's rules as a draft if they are the user's own, and offers to bring them back. */
function keepOwnRules() {
  endDraft();
  const fields = readFields();
  if (!isOwn(fields.rules)) return;
  keepDraft(fields, served.name ?? "");
  replacedRules = fields.rules;
  const control = actionButton("Bring them back", () => replaceFields(fields));
  showNotice("replaced", { text: "Your rules were replaced. They are in Drafts.", control, closable: true });
}

/** @param {string} id the field in which the user has typed or clicked */
function onInput(id) {
  if (id === "at") userTickedMidGame = byId("at").checked;
  if (id === "position" && !userTickedMidGame) writeFields({ at: "" });
  fieldsChanged();
}

/** Stores the fields at once, since the tab may be closed at any moment, and shows their state. */
function fieldsChanged() {
  const fields = readFields();
  storeUnstoredDrafts();
  if (isOwn(fields.rules)) updateDraft(fields, served.name ?? "");
  rememberVisit(served, { fields, fileRules, userTickedMidGame });
  byId("name").textContent = gameName();
  if (fields.rules === replacedRules) hideNotice("replaced");
  hideNotice("share"); // its link is to the fields as they were
  showDraftStatus();
  showFileStatus(fields.rules);
  onChange();
}

/** @param {string} rules those in the editor */
function showFileStatus(rules) {
  if (!hasUsableFile() || rules === served.source) {
    hideNotice("edited");
  } else {
    const control = actionButton("Show the file", () => {
      showFile();
      fieldsChanged();
    });
    showNotice("edited", { text: `These rules are not saved in ${served.name}.`, control });
  }
  if (served.fault) {
    showNotice("file", { text: `${served.fault}. The page keeps what it has.`, warning: true });
  } else {
    hideNotice("file");
  }
}
