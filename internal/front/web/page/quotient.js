// The Quotient view: a heap game's misère quotient.
import { make, outcomeTag } from "./dom.js";
import { numberGrid } from "./grid.js";
import { facts, note, outcomeKey } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/**
 * @typedef {object} Quotient
 * @property {"proved" | "partial"} status
 * @property {number} computed the largest heap
 * @property {number} order
 * @property {number} [period]
 * @property {number} [preperiod]
 * @property {{generators: string[], relations: [string, string][]}} presentation
 * @property {string[]} p_elements
 * @property {string[]} heaps the element of each
 * @property {{heap: number, order: number}[]} growth
 * @property {string} [stopped] why it went no further
 */

const raisedDigits = "⁰¹²³⁴⁵⁶⁷⁸⁹";

/** @param {Context} page */
export async function quotient(page) {
  /** @type {Quotient} */
  const answer = await page.ask("quotient", { max: Math.trunc(Number(page.fields.max)) });
  const { generators, relations } = answer.presentation;
  const cells = answer.heaps.map((element, heap) => heapCell(heap, element, answer.p_elements.includes(element)));
  page.show(
    make("h2", { id: "verdict" }, `The misère quotient has order ${answer.order}`),
    status(answer),
    note("In misère play, the player to move loses a sum of heaps just if their product is in the P-portion."),
    facts({ Generators: listed(generators), "P-portion": listed(answer.p_elements) }),
    facts({ Relations: listed(relations.map(([left, right]) => `${left}\u00a0=\u00a0${right}`)) }),
    make("h3", {}, "The element of each heap, in rows of ten"),
    numberGrid(cells, "The element of each heap"),
    note(...outcomeKey([]), "Each is a heap by itself."),
    facts({ "The order grew to": listed(answer.growth.map(({ heap, order }) => `${order} at heap ${heap}`)) }),
  );
}

/** @param {Quotient} answer */
function status({ status: known, computed, period, preperiod, stopped }) {
  if (known === "proved") {
    const words = ` for all heaps. Their elements have period ${period} from heap ${preperiod} on.`;
    return make("p", {}, outcomeTag("win", known), words);
  }
  const words = ` It holds for any number of heaps of up to ${computed}.`;
  return make("p", {}, outcomeTag("draw", known), words, stopped && ` The work stopped there: ${stopped}.`);
}

/**
 * @param {number} heap
 * @param {string} element
 * @param {boolean} isLost
 */
function heapCell(heap, element, isLost) {
  const outcome = isLost ? "loss" : "win";
  return { point: [String(heap)], text: withPowers(element), kind: outcome, title: `${heap}: ${outcome}` };
}

/** @param {string[]} words */
function listed(words) {
  return withPowers(words.join(", "));
}

/**
 * Writes ab^2 as ab².
 * @param {string} text
 */
function withPowers(text) {
  return text.replace(/\^\d+/g, (power) => power.slice(1).replace(/\d/g, (digit) => raisedDigits[Number(digit)]));
}
