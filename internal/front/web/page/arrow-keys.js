// Lets the arrow keys move over things that stand in rows. Tab stops at only one of them.

/** @typedef {HTMLElement | SVGElement} Item */

/** @type {Record<string, [number, number]>} how far each key moves, down and across */
const steps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/**
 * Enter and Space click the item that has the focus.
 * @param {GlobalEventHandlers} container
 * @param {(Item | undefined)[][]} rows may have gaps, and differ in length
 */
export function followArrowKeys(container, rows) {
  const first = rows.flat().find(Boolean);
  if (!first) return;
  let tabStop = first;
  tabStop.tabIndex = 0;
  container.onkeydown = (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return; // Alt and an arrow is the browser's Back
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      event.target?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    }
    const step = steps[event.key];
    if (!step) return;
    event.preventDefault();
    const next = neighbour(rows, tabStop, step);
    if (!next) return;
    next.tabIndex = 0;
    next.focus();
    tabStop.tabIndex = -1;
    tabStop = next;
  };
}

/**
 * @param {(Item | undefined)[][]} rows
 * @param {Item} item
 * @param {[number, number]} step
 */
function neighbour(rows, item, [down, across]) {
  let row = rows.findIndex((items) => items.includes(item));
  let column = rows[row].indexOf(item);
  for (;;) {
    row += down;
    column += across;
    const items = rows[row];
    if (!items || column < 0 || (across !== 0 && column >= items.length)) return undefined;
    const next = items[Math.min(column, items.length - 1)];
    if (next) return next;
  }
}
