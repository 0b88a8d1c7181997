// The Solve view: a position's value, its moves and the reasoning.
import { make, outcomeTag } from "./dom.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {{outcome: string, label?: string, points?: number | string}} Move */
/**
 * @typedef {object} Answer
 * @property {string} text the position, as it was read
 * @property {string} outcome
 * @property {string} verdict
 * @property {number | string} [grundy]
 * @property {string} method
 * @property {string} picture
 * @property {Move[]} moves
 * @property {{text: string, verdict: string}[]} choices one for each of the moves
 * @property {boolean} partial there may be more moves than these
 * @property {string[]} explanation
 */

/** @param {Context} page */
export async function solve(page) {
  /** @type {Answer} */
  const answer = await page.ask("solve");
  const buttons = answer.moves.map((move, index) => moveButton(page, move, answer.choices[index]));
  const grundy = answer.grundy !== undefined && `Grundy value ${answer.grundy}. `;
  const leftOut = buttons.length > 0 ? "Any further moves are not listed" : "The moves are not listed";
  page.show(
    make("h2", { id: "verdict" }, "The player to move ", outcomeTag(answer.outcome, answer.verdict)),
    make("p", { className: "note" }, `Position ${answer.text}. `, grundy, `Found by ${answer.method}.`),
    answer.picture && make("pre", {}, answer.picture),
    make("h3", {}, movesHeading(answer)),
    make("div", { className: "moves" }, ...buttons),
    answer.partial && make("p", { id: "left-out", className: "note" }, `${leftOut}: the position is too large.`),
    make("h3", {}, "Why"),
    make("pre", { className: "prose" }, answer.explanation.join("\n")),
  );
}

/** @param {Answer} answer */
function movesHeading(answer) {
  if (answer.moves.length > 0) return "Moves, best first, with what each brings its maker. Click one to walk on.";
  return answer.partial ? "Moves" : "The game is over.";
}

/**
 * @param {Context} page
 * @param {Move} move
 * @param {Answer["choices"][number]} choice
 */
function moveButton(page, move, { text, verdict }) {
  const parts = [move.label, `to ${text}`, move.points && `scoring ${move.points}`];
  const name = make("span", {}, parts.filter(Boolean).join(", "));
  return make("button", { onclick: () => page.walk(text) }, name, outcomeTag(move.outcome, verdict));
}
