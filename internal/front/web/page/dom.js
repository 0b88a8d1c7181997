// Builds and finds elements. Strings always become text, never markup.

/** @typedef {Node | string | false | undefined} Child false, undefined and "" stand for no child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  for (const child of children) {
    if (child) element.append(child);
  }
  return element;
}

/**
 * Finds an element of index.html. It is typed as an input, since most of those that the scripts use are fields.
 * @param {string} id
 */
export function byId(id) {
  return /** @type {HTMLInputElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dialogById(id) {
  return /** @type {HTMLDialogElement} */ (document.getElementById(id));
}

/**
 * Puts an element in a grid, whose rows and columns count from 0.
 * @param {HTMLElement} element
 * @param {number} row
 * @param {number} column
 */
export function place(element, row, column) {
  element.style.gridRowStart = String(row + 1);
  element.style.gridColumnStart = String(column + 1);
  return element;
}

/**
 * Makes a label in the colour of an outcome.
 * @param {string} outcome "win", "loss" or "draw"
 * @param {string} text
 */
export function outcomeTag(outcome, text) {
  return make("span", { className: `tag ${outcome}` }, text);
}
