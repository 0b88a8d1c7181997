// Shows the value of a partizan position: its canonical form, its thermograph, and each player's moves.
import { make, outcomeTag } from "./dom.js";
import { facts, note, plotImage } from "./parts.js";

/** @typedef {import("./solve.js").Choice} Choice */
/** @typedef {import("./views.js").Context} Context */
/** @typedef {{label?: string, value: string, wins: boolean}} Option */
/**
 * @typedef {object} Form
 * @property {string} value the canonical form
 * @property {boolean} [abridged] it is too large to write whole
 * @property {string} class
 * @property {[string, string]} stops Left's and Right's
 * @property {string} mean
 * @property {string} temperature
 * @property {string} [atomic_weight]
 * @property {string} plot the thermograph, as SVG
 * @property {Option[]} [left_moves]
 * @property {Option[]} [right_moves]
 */

/** @type {Record<string, string>} who wins in each outcome class */
export const classMeanings = {
  L: "Left wins",
  R: "Right wins",
  N: "the first to move wins",
  P: "the second to move wins",
};

/**
 * Gives no parts for an answer that has no canonical form.
 * @param {Partial<Form>} form
 * @param {HTMLElement[]} [moves] stand above the thermograph
 */
export function formParts(form, moves = []) {
  if (!form.value || !form.class) return [];
  return [
    make("h3", {}, "Value"),
    make("code", { id: "form", className: "formula" }, form.value),
    form.abridged && note("The value is too large to write whole."),
    facts({
      Class: `${form.class}: ${classMeanings[form.class]}`,
      "Left stop": form.stops?.[0],
      "Right stop": form.stops?.[1],
      Mean: form.mean,
      Temperature: form.temperature,
      "Atomic weight": form.atomic_weight,
    }),
    ...moves,
    plotImage(form.plot, `The thermograph, whose mast starts at ${form.mean} at the temperature ${form.temperature}`),
  ];
}

/**
 * Lists each player's moves, with the values that they lead to.
 * @param {Context} page
 * @param {Partial<Form> & {partial: boolean}} answer
 * @param {Choice[]} choices for Left's moves and then Right's
 */
export function optionLists(page, { left_moves: left = [], right_moves: right = [], partial }, choices) {
  const positions = choices.map(({ text, readable }) => readable ?? text);
  const buttons = [...left, ...right].map((option, index) => optionButton(page, option, positions[index]));
  const lists = [optionList("Left", buttons.slice(0, left.length)), optionList("Right", buttons.slice(left.length))];
  const leftOut = partial && note("Further moves are not listed: the position is too large.");
  return make("div", {}, make("div", { className: "columns" }, ...lists), leftOut);
}

/**
 * @param {string} player
 * @param {HTMLElement[]} buttons
 */
function optionList(player, buttons) {
  const heading = make("h3", {}, buttons.length > 0 ? `${player}'s moves` : `${player} has no move`);
  return make("div", {}, heading, make("div", { className: "moves" }, ...buttons));
}

/**
 * @param {Context} page
 * @param {Option} option
 * @param {string} position the one that it leads to
 */
function optionButton(page, { label, value, wins }, position) {
  const words = [label ?? `to ${position}`, make("code", { className: "note" }, value)];
  const tag = wins ? outcomeTag("win", "wins") : outcomeTag("loss", "loses");
  return make("button", { onclick: () => page.walk(position) }, make("span", { className: "stack" }, ...words), tag);
}
