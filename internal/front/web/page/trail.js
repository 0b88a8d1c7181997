// The trail of a walk through positions. Each step is an entry of the browser's history, so Back and Forward go along
// it. An entry holds all the steps up to its own, and never the rules: going back must not undo an edit.
import { byId, make } from "./dom.js";
import { readFields } from "./fields.js";
import { changeFields, gameName } from "./workspace.js";

/** @typedef {{position: string, at: string, turn: string, tab: string}} StepFields those that a walk changes */
/** @typedef {StepFields & {name?: string}} Step */

/** A browser keeps 50 entries or more, so a step further back than this may have been forgotten. */
const mostSteps = 40;

export function startTrail() {
  addEventListener("popstate", () => {
    const step = storedSteps().at(-1);
    if (step) changeFields(fieldsOf(step));
  });
}

/**
 * Goes to a position that a move, a graph or a table leads to.
 * @param {string} position
 * @param {string} [turn] who moves there, if that changes
 * @param {string} [name] what the trail shows, if the position itself would mean nothing
 */
export function walkTo(position, turn, name) {
  const here = { ...presentStep(), name: presentTrail().at(-1)?.name };
  const tab = here.tab === "graph" ? "graph" : "solve";
  const next = { position, at: "on", turn: turn ?? here.turn, tab, name };
  const earlier = here.tab === "table" ? [] : presentTrail().slice(0, -1);
  const game = gameName();
  history.replaceState({ game, steps: [...earlier, here] }, "");
  history.pushState({ game, steps: [...earlier, here, next].slice(-mostSteps) }, "");
  changeFields(fieldsOf(next));
}

/** Shows the steps that have led to the present position. */
export function showTrail() {
  const steps = presentTrail();
  const trail = byId("trail");
  const hadFocus = trail.contains(document.activeElement);
  const buttons = steps.map((step, index) => stepButton(step, steps.length - 1 - index));
  trail.replaceChildren(...(steps.length > 1 ? buttons : []));
  trail.scrollLeft = trail.scrollWidth;
  if (hadFocus) byId("work").focus({ preventScroll: true });
}

/**
 * @param {Step} step
 * @param {number} stepsBack
 */
function stepButton({ tab, position, name }, stepsBack) {
  const text = tab === "table" ? "Table" : name || position || "Start";
  const onclick = stepsBack > 0 ? () => history.go(-stepsBack) : null;
  return make("button", { title: text, ariaCurrent: stepsBack === 0 ? "step" : null, onclick }, text);
}

/**
 * @param {Step | import("./fields.js").Fields} step
 * @returns {StepFields}
 */
function fieldsOf({ position, at, turn, tab }) {
  return { position, at, turn, tab };
}

function presentStep() {
  return fieldsOf(readFields());
}

/** @returns {Step[]} those of the history's present entry, unless that is of another game */
function storedSteps() {
  return history.state?.game === gameName() ? history.state.steps : [];
}

/** Gives no steps once another position has been typed. */
function presentTrail() {
  const steps = storedSteps();
  const last = steps.at(-1);
  const here = presentStep();
  return last?.position === here.position && last.at === here.at ? steps : [];
}
