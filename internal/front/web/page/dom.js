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
 * Makes an element of SVG.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children a string is text, never markup
 */
export function draw(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  element.append(...children);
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
