// Shows the view that the tabs choose. Each view is a function of a Context, in a module of its own.
import { announce } from "./announcer.js";
import { call } from "./api.js";
import { calculator } from "./calculator.js";
import { byId, make } from "./dom.js";
import { hideError, showError } from "./errors.js";
import { readFields } from "./fields.js";
import { graph } from "./graph.js";
import { pattern } from "./pattern.js";
import { play } from "./play.js";
import { program } from "./program.js";
import { quotient } from "./quotient.js";
import { requestOf } from "./request.js";
import { solve } from "./solve.js";
import { table } from "./table.js";
import { showTrail, walkTo } from "./trail.js";
import { welcomeInPlaceOf, welcomeToEmptyEditor } from "./welcome.js";
import { changeFields, servesOtherThanRules } from "./workspace.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {object} Context
 * @property {(route: string, more?: object) => Promise<any>} ask sends the page's game and fields
 * @property {typeof walkTo} walk goes to another position
 * @property {(fields: Fields) => void} change sets some fields, as the user might
 * @property {(...parts: Child[]) => void} show
 * @property {Fields} fields
 * @property {() => void} refresh
 */

/** @type {Record<string, (page: Context) => Promise<void>>} */
const views = { solve, play, graph, table, pattern, program, calculator, quotient };

// Keys that follow each other within this time make one request.
const typingPauseMilliseconds = 60;

// Only in rules that define left, and so right, does it matter who is to move.
const definesLeft = /^(def\s+left\b|left\s*[=,])/m;

const view = byId("view");
const tabButtons = byId("tabs").querySelectorAll("button");

let work = new AbortController();
let timer = 0;

export function startTabs() {
  for (const button of tabButtons) {
    button.onclick = () => changeFields({ tab: button.dataset.tab ?? "" });
  }
}

/** Shows the view afresh once the fields have stopped changing. */
export function refreshSoon() {
  cancel();
  const fields = readFields();
  showTab(fields.tab);
  byId("turn-label").hidden = fields.turn === "" && !definesLeft.test(fields.rules);
  showTrail();
  timer = setTimeout(refresh, typingPauseMilliseconds);
}

/**
 * Shows an error. The last answer stays beneath it, so that the page does not jump while the user types.
 * @param {unknown} error
 */
export function showFailure(error) {
  if (!view.querySelector(".shown") || view.querySelector("#welcome")) view.replaceChildren();
  view.inert = true;
  view.ariaBusy = "false";
  showError(error);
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
  const hasGame = fields.rules.trim() !== "" || servesOtherThanRules();
  if (!hasGame && fields.tab !== "calculator") {
    showAnswer([welcomeToEmptyEditor()]);
    return;
  }
  const request = requestOf(fields);
  try {
    await views[fields.tab]({
      fields,
      refresh,
      walk: walkTo,
      change: changeFields,
      ask: (route, more) => call(route, { ...request, ...more }, signal),
      show: (...parts) => {
        if (!signal.aborted) showAnswer(parts);
      },
    });
  } catch (error) {
    if (signal.aborted) return;
    const welcome = welcomeInPlaceOf(error);
    if (welcome) {
      showAnswer([welcome]);
    } else {
      showFailure(error);
    }
  }
}

/**
 * Marks the tab, and shows only the fields that its view uses.
 * @param {string} tab
 */
function showTab(tab) {
  if (view.dataset.tab === tab) return;
  view.dataset.tab = tab;
  if (view.contains(document.activeElement)) byId("work").focus({ preventScroll: true });
  view.replaceChildren(make("p", {}, "Working…"));
  hideError();
  for (const button of tabButtons) {
    button.ariaCurrent = String(button.dataset.tab === tab);
  }
  for (const part of byId("work").querySelectorAll("[data-for]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-for")?.split(" ").includes(tab));
  }
}

/** @param {Child[]} parts */
function showAnswer(parts) {
  const hadFocus = view.contains(document.activeElement) || document.activeElement?.id === "work";
  const answer = make("div", { tabIndex: -1, className: "shown" }, ...parts);
  view.inert = false;
  view.replaceChildren(answer);
  if (hadFocus) answer.focus({ preventScroll: true }); // or the keyboard would start again from the top of the page
  view.ariaBusy = "false";
  hideError();
  const headlines = answer.querySelectorAll(":is(h2, .formula):not(#match *)"); // a match announces itself
  announce([...headlines].map((headline) => headline.textContent).join(" "));
}
