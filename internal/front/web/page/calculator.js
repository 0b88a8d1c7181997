// The Calculator view: the value of an expression over values and positions, and how it compares with another.
import { make } from "./dom.js";
import { formParts } from "./partizan.js";
import { note } from "./parts.js";
import { welcome } from "./welcome.js";

/** @typedef {import("./views.js").Context} Context */

const examples = ["{2|-1} + {1|0} - 1/2", "^ + ^ + *", "{3|1} + {0|-2} + *2"];

/** @type {Record<string, string>} */
const relations = { "<": "is less than", "=": "equals", ">": "is greater than", "||": "is confused with" };

/** @param {Context} page */
export async function calculator(page) {
  const { expression, compare } = page.fields;
  if (expression.trim() === "") {
    page.show(introduction(page));
    return;
  }
  // Unfinished rules in the editor must not keep an expression from its value, unless it calls them.
  const callsGame = /\bgame\s*\(/.test(`${expression} ${compare}`);
  const noGame = { game: "", rules: "", set: [], misere: false };
  /** @type {import("./partizan.js").Form & {compare?: string, other?: string}} */
  const answer = await page.ask("value", { expression, compare: compare.trim(), ...(callsGame ? {} : noGame) });
  const heading = answer.compare ? `${expression} ${relations[answer.compare]} ${compare}` : expression;
  const other = answer.other && note("The second has the value ", make("code", {}, answer.other), ".");
  page.show(make("h2", { id: "verdict" }, heading), other, ...formParts(answer));
}

/** @param {Context} page */
function introduction(page) {
  const words = [
    "Add and subtract values, such as 3/4, *2, ^ and {3|1}, and positions of built-in games, as name(…). Write ",
    make("code", {}, "game(…)"),
    " for a position of the rules in the editor.",
  ];
  const choices = examples.map((expression) => [expression, () => page.change({ expression })]);
  return welcome("A calculator for games", words, Object.fromEntries(choices));
}
