// Which moves some clicks on a board may yet make. Nothing here touches the page.

/** @typedef {import("./match-types.js").Way} Way */
/**
 * What is open after some clicks.
 * @typedef {object} Prospect
 * @property {Way[]} made the ways that need no more clicks, one for each move
 * @property {Map<number, Way[]>} next for each cell that may be clicked now, the ways that go on through it
 * @property {string[]} asks the sentences that ask for that click, the commonest first
 */

/**
 * Gives the clicks that a way still needs, or undefined if it does not start with those that have been made.
 * @param {Way} way
 * @param {number[]} clicked
 */
function clicksLeft(way, clicked) {
  const left = [...way.clicks];
  for (const cell of clicked) {
    const index = left.findIndex((cells) => cells.includes(cell));
    if (index < 0 || (index > 0 && !way.any_order)) return undefined;
    left.splice(index, 1);
  }
  return left;
}

/**
 * @param {Way[]} ways
 * @param {number[]} clicked
 * @returns {Prospect}
 */
export function prospectOf(ways, clicked) {
  /** @type {Map<number, Way>} */
  const made = new Map();
  /** @type {Map<number, Way[]>} */
  const next = new Map();
  /** @type {Map<string, number>} */
  const asks = new Map();
  for (const way of ways) {
    const left = clicksLeft(way, clicked);
    if (!left) continue;
    if (left.length === 0) {
      if (!made.has(way.option)) made.set(way.option, way);
      continue;
    }
    const cells = way.any_order ? left.flat().filter((cell) => !clicked.includes(cell)) : left[0];
    for (const cell of new Set(cells)) {
      if (!next.has(cell)) next.set(cell, []);
      next.get(cell)?.push(way);
    }
    const ask = way.asks?.[clicked.length] ?? "";
    asks.set(ask, (asks.get(ask) ?? 0) + 1);
  }
  return { made: [...made.values()], next, asks: [...asks].toSorted((a, b) => b[1] - a[1]).map(([ask]) => ask) };
}

/**
 * Gives the move that a prospect leaves no doubt about, if there is one.
 * @param {Prospect} prospect
 */
export function onlyWay({ made, next }) {
  return made.length === 1 && next.size === 0 ? made[0] : undefined;
}

/**
 * Gives the cell that stands for a click which any of several will do for: one that the move changes, if it can.
 * @param {Way} way
 * @param {number[]} cells
 */
export function leadingCell(way, cells) {
  return cells.find((cell) => way.changes?.includes(cell)) ?? cells[0];
}

/**
 * Gives the cells by which a move is pointed out: one for each click, or else those that it changes.
 * @param {Way | undefined} way
 */
export function cellsOf(way) {
  if (!way) return [];
  return way.clicks.length > 0 ? way.clicks.map((cells) => leadingCell(way, cells)) : (way.changes ?? []);
}
