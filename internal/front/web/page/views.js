// Shows the view that the tabs choose, and its errors. Each view is a function of a Context, in a module of its own.
import { call, NoAnswer, Refusal } from "./api.js";
import { byId, make } from "./dom.js";
import { mark } from "./editor.js";
import { readFields } from "./fields.js";
import { gameWithSource } from "./gallery.js";
import { pattern } from "./pattern.js";
import { play } from "./play.js";
import { solve } from "./solve.js";
import { table } from "./table.js";
import { chooseTab, servesOtherThanRules, walkTo } from "./workspace.js";

/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {object} Context
 * @property {(route: string, more?: object) => Promise<any>} ask sends the page's game and fields
 * @property {(position: string) => void} walk solves another position
 * @property {(...parts: import("./dom.js").Child[]) => void} show
 * @property {Fields} fields
 * @property {string} game the built-in game, if the rules are one's
 * @property {() => void} refresh
 */

/** @type {Record<string, (page: Context) => Promise<void>>} */
const views = { solve, table, pattern, play };

// Keys that follow each other within this time make one request.
const typingPauseMilliseconds = 60;

// The place of a fault in an option or a guess is named "--set" or "the guess". Any other is in the rules.
const placeOutsideRules = /^(--|the )/;

const view = byId("view");
const tabButtons = byId("tabs").querySelectorAll("button");

let work = new AbortController();
let timer = 0;

export function startTabs() {
  for (const button of tabButtons) {
    button.onclick = () => chooseTab(button.dataset.tab ?? "");
  }
}

/** Shows the view afresh once the fields have stopped changing. */
export function refreshSoon() {
  cancel();
  showTab(readFields().tab);
  timer = setTimeout(refresh, typingPauseMilliseconds);
}

/**
 * Shows an error in place of an answer.
 * @param {unknown} error
 */
export function showError(error) {
  if (!view.querySelector(".shown")) view.replaceChildren();
  view.ariaBusy = "false";
  byId("error").textContent = errorText(error);
  byId("error").hidden = false;
  mark(error instanceof Refusal ? faultyLine(error.fault) : undefined);
}

/** Cancels what is at work or waiting to start. */
function cancel() {
  clearTimeout(timer);
  work.abort();
  view.ariaBusy = "true";
}

async function refresh() {
  cancel();
  work = new AbortController();
  const { signal } = work;
  const fields = readFields();
  const game = gameWithSource(fields.rules)?.name ?? "";
  const request = requestOf(fields, game);
  try {
    await views[fields.tab]({
      fields,
      game,
      refresh,
      walk: walkTo,
      ask: (route, more) => call(route, { ...request, ...more }, signal),
      show: (...parts) => {
        if (!signal.aborted) showAnswer(parts);
      },
    });
  } catch (error) {
    if (!signal.aborted) showError(error);
  }
}

/**
 * Marks the tab, and shows only the fields that its view uses.
 * @param {string} tab
 */
function showTab(tab) {
  if (view.dataset.tab === tab) return;
  view.dataset.tab = tab;
  view.replaceChildren(make("p", {}, "Working…"));
  for (const button of tabButtons) {
    button.ariaCurrent = String(button.dataset.tab === tab);
  }
  for (const row of byId("work").querySelectorAll("[data-for]")) {
    row.toggleAttribute("hidden", !row.getAttribute("data-for")?.includes(tab));
  }
}

/**
 * Gives what every request of the present view holds.
 * @param {Fields} fields
 * @param {string} game
 */
function requestOf(fields, game) {
  // The server takes no rules to mean the served ones, so an empty editor is sent as an empty line.
  const rules = fields.rules === "" && !servesOtherThanRules() ? "\n" : fields.rules;
  const common = { ...(game ? { game } : { rules }), set: assignments(fields.set), misere: fields.misere !== "" };
  if (fields.tab === "solve" || fields.tab === "play") {
    return { ...common, position: fields.position, at: fields.at !== "" };
  }
  return { ...common, ranges: fields.ranges, len: assignments(fields.len), alphabet: fields.alphabet, of: fields.of };
}

/**
 * Splits a text before each `name=`, so that a value may have spaces in it.
 * @param {string} text
 */
function assignments(text) {
  return text.split(/\s+(?=\w+=)/).filter((part) => part.trim());
}

/** @param {import("./dom.js").Child[]} parts */
function showAnswer(parts) {
  const hadFocus = view.contains(document.activeElement);
  const answer = make("div", { tabIndex: -1, className: "shown" }, ...parts);
  view.replaceChildren(answer);
  if (hadFocus) answer.focus({ preventScroll: true }); // or the keyboard would start again from the top of the page
  view.ariaBusy = "false";
  byId("error").hidden = true;
  byId("error").textContent = "";
  mark();
}

/** @param {import("./api.js").Fault} fault */
function faultyLine({ place }) {
  return place && !placeOutsideRules.test(place.file) ? place.line : undefined;
}

/** @param {unknown} error */
function errorText(error) {
  if (error instanceof NoAnswer) return error.message;
  if (!(error instanceof Refusal)) return `The page cannot show this answer: ${error}`;
  const { message, notes, fix } = error.fault;
  const line = faultyLine(error.fault);
  const lines = [line ? `Line ${line}: ${message}` : message, ...notes];
  if (fix) lines.push(`Fix: ${fix}`);
  return lines.join("\n");
}
