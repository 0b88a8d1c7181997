// Finds the cell to which an arrow key leads, by where the cells lie. So it serves a board of any shape.

/** @typedef {import("./match-types.js").Cell} Cell */

/** @type {Record<string, [number, number]>} */
const directions = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** How much more a step aside counts than one ahead. */
const asideWeight = 3;
const leastStep = 0.01;

/** @param {string} key */
export function isArrow(key) {
  return key in directions;
}

/**
 * Gives the index of the cell that costs least, or -1. Those that have gone are passed over.
 * @param {Cell[]} cells
 * @param {(cell: Cell) => number} costOf
 */
function cheapest(cells, costOf) {
  const costs = cells.map((cell) => (cell.gone ? Infinity : costOf(cell)));
  const least = Math.min(...costs);
  return least === Infinity ? -1 : costs.indexOf(least);
}

/**
 * Gives the cell beside another, or that one itself at the board's edge.
 * @param {Cell[]} cells
 * @param {number} from
 * @param {string} key an arrow
 */
export function cellBeside(cells, from, key) {
  const [across, down] = directions[key];
  const found = cheapest(cells, ({ x, y }) => {
    const [dx, dy] = [x - cells[from].x, y - cells[from].y];
    const ahead = dx * across + dy * down;
    const aside = Math.abs(dx * down + dy * across);
    return ahead < leastStep ? Infinity : ahead + asideWeight * aside;
  });
  return found < 0 ? from : found;
}

/**
 * @param {Cell[]} cells
 * @param {{x: number, y: number}} place
 */
export function cellNearest(cells, place) {
  return cheapest(cells, ({ x, y }) => Math.abs(x - place.x) + asideWeight * Math.abs(y - place.y));
}
