// The Pattern view: the formulas that Grundy finds, what it learned where it found none, or its verdict on a guess.
import { make, outcomeTag } from "./dom.js";
import { lessons } from "./lessons.js";
import { cautions, copyableCode, note } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/**
 * @typedef {object} Found
 * @property {string} [code] in Python; there is none if nothing was found
 * @property {string} [formula] an automaton may have none
 * @property {string} [formula_status] that of the formula, if the status is an automaton's
 * @property {boolean} [formula_fails_beyond]
 * @property {string} [plainer] a formula that is enough where no number is 0 or negative
 * @property {number} [states] of an automaton
 * @property {string} status
 * @property {string} [scope] where it is proved
 * @property {number} checked on how many positions
 * @property {object} [beyond] a position further on at which it fails
 * @property {object} [below] one with a lower number than the ranges have
 */
/** @typedef {Found & import("./lessons.js").Lessons} Finding */

const subjects = {
  losing: { heading: "The player to move loses exactly when", name: "the lost positions", letter: "L" },
  drawn: { heading: "The game is a draw exactly when", name: "the drawn positions", letter: "D" },
  grundy: { heading: "The Grundy value is", name: "the Grundy value", letter: "" },
  score: { heading: "The score is", name: "the score", letter: "" },
};

/** @param {Context} page */
export function pattern(page) {
  return page.fields.guess.trim() ? showCheck(page) : showFindings(page);
}

/** @param {Context} page */
async function showCheck(page) {
  /** @type {{ok: boolean, status: string, beyond?: object, text: string, doubts?: string[]}} */
  const verdict = await page.ask("check", { losing: page.fields.guess });
  const holds = verdict.ok && !verdict.beyond;
  const status = outcomeTag(holds ? "win" : "loss", verdict.beyond ? "wrong further on" : verdict.status);
  const report = make("pre", { className: "prose" }, verdict.text);
  page.show(make("h2", {}, "Your guess is ", status), ...cautions(verdict.doubts), report);
}

/** @param {Context} page */
async function showFindings(page) {
  const report = await page.ask("pattern");
  /** @type {import("./dom.js").Child[]} */
  const parts = [];
  const code = [];
  for (const [subject, { heading, name, letter }] of Object.entries(subjects)) {
    /** @type {Finding | undefined} */
    const finding = report[subject];
    if (finding?.code) {
      const plainer = finding.plainer && note("Where no number is 0 or negative: ", make("code", {}, finding.plainer));
      parts.push(make("h2", {}, heading), formula(finding), evidence(finding), plainer);
      code.push(finding.code);
    } else if (finding) {
      parts.push(make("h2", {}, `No formula was found for ${name}`), ...lessons(finding, letter));
    }
  }
  const toProgram = make("button", { onclick: () => page.change({ tab: "program" }) }, "Make a whole program");
  const inFull = make("details", {}, make("summary", {}, "In full"), make("pre", { className: "prose" }, report.text));
  page.show(...cautions(report.doubts), ...parts, code.length > 0 && copyableCode(code.join("\n"), toProgram), inFull);
}

/** @param {Finding} finding */
function formula(finding) {
  const text = finding.formula ?? `an automaton of ${finding.states} states accepts the position`;
  return make("code", { className: "formula" }, text);
}

/** @param {Finding} finding */
function evidence(finding) {
  const { status, scope, checked, formula_status: formulaStatus } = finding;
  if (status === "proved" && !formulaStatus) return make("p", {}, outcomeTag("win", status), ` wherever ${scope}`);
  const fails = finding.beyond || finding.below || finding.formula_fails_beyond;
  const words = ` on ${checked.toLocaleString("en")} positions, and ${fails ? "fails outside them" : "not proved"}.`;
  const ofAutomaton = formulaStatus && ` The code below is an automaton's, which is ${status} wherever ${scope}.`;
  return make("p", {}, outcomeTag("draw", formulaStatus ?? status), words, ofAutomaton);
}
