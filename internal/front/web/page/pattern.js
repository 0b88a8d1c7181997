// The Pattern view: the formulas that Grundy finds, or its verdict on the user's guess.
import { make, outcomeTag } from "./dom.js";

/** @typedef {import("./views.js").Context} Context */
/**
 * @typedef {object} Finding
 * @property {string} code in Python
 * @property {string} [formula] an automaton has none
 * @property {number} [states] of an automaton
 * @property {string} status
 * @property {string} [scope] where it is proved
 * @property {number} checked on how many positions
 * @property {object} [beyond] a position further on at which it fails
 */

const headings = {
  losing: "The player to move loses exactly when",
  drawn: "The game is a draw exactly when",
  grundy: "The Grundy value is",
  score: "The score is",
};

/** @param {Context} page */
export function pattern(page) {
  return page.fields.guess.trim() ? showCheck(page) : showFindings(page);
}

/** @param {Context} page */
async function showCheck(page) {
  /** @type {{ok: boolean, status: string, beyond?: object, text: string}} */
  const verdict = await page.ask("check", { losing: page.fields.guess });
  const holds = verdict.ok && !verdict.beyond;
  const status = outcomeTag(holds ? "win" : "loss", verdict.beyond ? "wrong further on" : verdict.status);
  page.show(make("h2", {}, "Your guess is ", status), make("pre", { className: "prose" }, verdict.text));
}

/** @param {Context} page */
async function showFindings(page) {
  const report = await page.ask("pattern");
  const parts = [];
  const code = [];
  for (const [subject, heading] of Object.entries(headings)) {
    /** @type {Finding | undefined} */
    const finding = report[subject];
    if (!finding?.code) continue;
    parts.push(make("h3", {}, heading), formula(finding), evidence(finding));
    code.push(finding.code);
  }
  const inFull = make(
    "details",
    { open: !report.losing?.formula },
    make("summary", {}, "In full"),
    make("pre", { className: "prose" }, report.text),
    make("pre", {}, code.join("\n")),
  );
  page.show(...parts, inFull);
}

/** @param {Finding} finding */
function formula(finding) {
  const text = finding.formula ?? `an automaton of ${finding.states} states accepts the position`;
  return make("code", { className: "formula" }, text);
}

/** @param {Finding} finding */
function evidence({ status, scope, checked, beyond }) {
  if (status === "proved") return make("p", {}, outcomeTag("win", status), ` wherever ${scope}`);
  const further = beyond ? "fails beyond them" : "not proved";
  return make("p", {}, outcomeTag("draw", status), ` on ${checked.toLocaleString("en")} positions, and ${further}`);
}
