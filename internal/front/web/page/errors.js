// Shows an error, and marks the line of the rules or the control that is at fault.
import { NoAnswer, Refusal } from "./api.js";
import { byId } from "./dom.js";
import { mark } from "./editor.js";

/** @typedef {import("./api.js").Fault} Fault */

// The place of a fault in an option is named as its flag, and that of one in a guess or an expression starts with
// "the". Any other is in the rules.
const placeOutsideRules = /^(--|the )/;

/** @type {Record<string, string>} the controls whose id is not the name of their option, or of their place */
const controlIds = { losing: "guess", "the guess": "guess", "the expression": "expression" };

/** @param {unknown} error */
export function showError(error) {
  hideError();
  byId("error").textContent = errorText(error);
  byId("error").hidden = false;
  if (!(error instanceof Refusal)) return;
  mark(faultyLine(error.fault));
  faultyControl(error.fault)?.setAttribute("aria-invalid", "true");
}

export function hideError() {
  byId("error").hidden = true;
  byId("error").textContent = "";
  mark();
  document.querySelector("[aria-invalid]")?.removeAttribute("aria-invalid");
}

/** @param {unknown} error */
export function errorText(error) {
  if (error instanceof NoAnswer) return error.message;
  if (!(error instanceof Refusal)) return `The page cannot show this answer: ${error}`;
  const { message, notes, fix } = error.fault;
  const line = faultyLine(error.fault);
  const lines = [line ? `Line ${line}: ${message}` : message, ...notes];
  if (fix) lines.push(`Fix: ${fix}`);
  return lines.join("\n");
}

/** @param {Fault} fault */
function faultyLine({ place }) {
  return place && !placeOutsideRules.test(place.file) ? place.line : undefined;
}

/** @param {Fault} fault */
function faultyControl({ option, place }) {
  const name = place ? place.file.replace(/^--/, "") : (option ?? "");
  const control = document.getElementById(controlIds[name] ?? name);
  return control?.matches("input, select") ? control : undefined;
}
