// The Table view: a grid and its plot for one or two ranges of ints, and otherwise a list.
import { make, outcomeTag, place } from "./dom.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {{point: string[], text: string, outcome: "win" | "loss" | "draw"} & Record<string, any>} Row */
/** @typedef {{axes: string[], ints: boolean, rows: Row[], plot: string}} Table */

const mostListed = 2000;
const foldWidth = 10n;
const outcomeMarks = { win: "·", loss: "L", draw: "D" };

/** @type {Record<string, [number, number]>} how far each key moves, down and across */
const arrowSteps = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** The side of a cell, which lasts from one table to the next. */
let cellPixels = 28;

/** @param {Context} page */
export async function table(page) {
  /** @type {Table} */
  const answer = await page.ask("table");
  const firstRow = answer.rows[0] ?? {};
  const measure = page.fields.of || ["score", "grundy"].find((name) => name in firstRow) || "outcome";
  const fitsGrid = answer.ints && answer.axes.length <= 2;
  const parts = fitsGrid ? gridParts(page, answer, measure) : listParts(page, answer, measure);
  page.show(legend(measure), ...parts);
}

/** @param {string} measure */
function legend(measure) {
  const name = measure === "grundy" ? "Grundy value" : measure;
  const colours = [outcomeTag("loss", "lost"), " ", outcomeTag("win", "won"), " ", outcomeTag("draw", "drawn")];
  const words = ` for the player to move. Each shows its ${name}; click one to solve it.`;
  return make("p", { className: "note" }, ...colours, words);
}

/**
 * @param {Row} row
 * @param {string} measure
 */
function valueText(row, measure) {
  return measure === "outcome" ? outcomeMarks[row.outcome] : String(row[measure] ?? "");
}

/**
 * @param {Context} page
 * @param {Table} answer
 * @param {string} measure
 */
function listParts(page, { axes, rows }, measure) {
  const buttons = rows.slice(0, mostListed).map((row) => {
    const text = measure === "outcome" ? row.outcome : `${row.outcome}, ${valueText(row, measure)}`;
    return make("button", { onclick: () => page.walk(row.text) }, row.point.join("  "), outcomeTag(row.outcome, text));
  });
  const cut = rows.length > buttons.length && ` (the first ${buttons.length} of ${rows.length})`;
  return [make("h3", {}, axes.join(", "), cut), make("div", { className: "moves" }, ...buttons)];
}

/**
 * @param {Context} page
 * @param {Table} answer
 * @param {string} measure
 */
function gridParts(page, { axes, rows, plot }, measure) {
  const grid = cellGrid(page, rows, measure);
  const title = axes.length > 1 ? `${axes[0]} down, ${axes[1]} across` : `${axes[0]}, in rows of ten`;
  const zoom = make("label", {}, "Zoom", zoomSlider(grid));
  const plotAddress = `data:image/svg+xml,${encodeURIComponent(plot)}`;
  return [
    make("div", { className: "row" }, make("h3", { className: "grow" }, title), zoom),
    make("div", { className: "scroll" }, grid),
    plot !== "" && make("img", { src: plotAddress, alt: "A plot of the table" }),
  ];
}

/** @param {HTMLElement} grid */
function zoomSlider(grid) {
  const slider = make("input", { type: "range", min: "6", max: "64", value: String(cellPixels) });
  const resize = () => {
    cellPixels = slider.valueAsNumber;
    grid.style.setProperty("--cell", `${cellPixels}px`);
  };
  slider.oninput = resize;
  resize();
  return slider;
}

/**
 * Gives the numbers that head a cell's row and column. A sequence is folded into rows of ten.
 * @param {Row} row
 */
function headsOf({ point }) {
  const first = BigInt(point[0]);
  if (point.length > 1) return { down: first, across: BigInt(point[1]) };
  const across = ((first % foldWidth) + foldWidth) % foldWidth; // % keeps the sign of a negative number
  return { down: first - across, across };
}

/**
 * Gives each distinct number its place in rising order, from 1: place 0 is for the heads.
 * @param {bigint[]} numbers
 */
function placesOf(numbers) {
  const rising = [...new Set(numbers)].sort((a, b) => Number(a - b));
  return new Map(rising.map((number, index) => [number, index + 1]));
}

/**
 * @param {Context} page
 * @param {Row[]} rows
 * @param {string} measure
 */
function cellGrid(page, rows, measure) {
  const heads = rows.map(headsOf);
  const placesDown = placesOf(heads.map((head) => head.down));
  const placesAcross = placesOf(heads.map((head) => head.across));
  const grid = make("div", { className: "cells" });
  for (const [number, down] of placesDown) grid.append(place(make("span", {}, String(number)), down, 0));
  for (const [number, across] of placesAcross) grid.append(place(make("span", {}, String(number)), 0, across));

  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  for (const [index, row] of rows.entries()) {
    const down = placesDown.get(heads[index].down) ?? 0;
    const across = placesAcross.get(heads[index].across) ?? 0;
    const cell = make("button", { className: row.outcome }, valueText(row, measure));
    cell.title = `${row.text}: ${row.outcome}`;
    cell.tabIndex = index === 0 ? 0 : -1; // Tab stops once in the grid, and the arrow keys move within it
    cell.onclick = () => page.walk(row.text);
    cell.onkeydown = (event) => {
      const step = arrowSteps[event.key];
      const next = step && cells.get(`${down + step[0]} ${across + step[1]}`);
      if (!next) return;
      event.preventDefault();
      next.focus();
    };
    cells.set(`${down} ${across}`, cell);
    grid.append(place(cell, down, across));
  }
  return grid;
}
