// A grid of values by one or two ints. It fits its room if its text allows, and otherwise scrolls under its axes.
import { followArrowKeys } from "./arrow-keys.js";
import { make } from "./dom.js";

/**
 * @typedef {object} Cell
 * @property {string[]} point its one or two ints
 * @property {string} text
 * @property {string} kind the class that colours it
 * @property {string} [title]
 * @property {() => void} [pick] is called when it is clicked
 */

const foldWidth = 10n;

/** A longer text is cut short in its cell, and is whole in the cell's title. */
const longestText = 24;

/**
 * @param {Cell[]} cells
 * @param {string} label says what the grid is, to a screen reader
 */
export function numberGrid(cells, label) {
  const heads = cells.map(headsOf);
  const down = placesOf(heads.map((head) => head.down));
  const across = placesOf(heads.map((head) => head.across));
  /** @type {(HTMLElement | undefined)[][]} */
  const rows = [...down].map(() => Array.from({ length: across.size }));
  for (const [index, cell] of cells.entries()) {
    rows[down.get(heads[index].down) ?? 0][across.get(heads[index].across) ?? 0] = cellElement(cell);
  }
  const isSequence = cells[0]?.point.length === 1;
  const columnNames = [...across.keys()].map((number) => (isSequence ? `+${number}` : String(number)));
  const rowNames = [...down.keys()].map(String);
  const table = tableOf(columnNames, rowNames, rows);
  table.ariaLabel = label;
  setMeasures(table, columnNames, rowNames, cells);
  table.classList.toggle("sequence", isSequence);
  const frame = make("div", { className: "grid-frame" }, table);
  if (cells.some((cell) => cell.pick)) {
    table.role = "grid";
    followArrowKeys(table, rows);
  } else {
    frame.tabIndex = 0; // so that the keyboard can scroll it
  }
  return frame;
}

/**
 * Gives the numbers that head a cell's row and column. A sequence is folded into rows of ten.
 * @param {Cell} cell
 */
function headsOf({ point }) {
  const first = BigInt(point[0]);
  if (point.length > 1) return { down: first, across: BigInt(point[1]) };
  const across = ((first % foldWidth) + foldWidth) % foldWidth; // % keeps the sign of a negative number
  return { down: first - across, across };
}

/**
 * Gives each distinct number its place in rising order.
 * @param {bigint[]} numbers
 */
function placesOf(numbers) {
  const rising = [...new Set(numbers)].sort((a, b) => Number(a - b));
  return new Map(rising.map((number, index) => [number, index]));
}

/** @param {Cell} cell */
function cellElement({ text, kind, title, pick }) {
  const shown = text.length > longestText ? `${text.slice(0, longestText - 1)}…` : text;
  return make("td", { className: kind, title: title ?? text, onclick: pick ?? null }, shown);
}

/**
 * @param {string[]} columnNames
 * @param {string[]} rowNames
 * @param {(HTMLElement | undefined)[][]} rows
 */
function tableOf(columnNames, rowNames, rows) {
  const heads = columnNames.map((name) => make("th", { scope: "col" }, make("span", {}, name)));
  const body = make("tbody", {});
  for (const [index, row] of rows.entries()) {
    const line = make("tr", {}, make("th", { scope: "row" }, rowNames[index]));
    for (const cell of row) line.append(cell ?? make("td", {}));
    body.append(line);
  }
  const head = make("tr", {}, make("td", {}));
  for (const cell of heads) head.append(cell);
  return make("table", { className: "cells" }, make("thead", {}, head), body);
}

/**
 * Tells grid.css what it needs to choose the size of a cell.
 * @param {HTMLElement} table
 * @param {string[]} columnNames
 * @param {string[]} rowNames
 * @param {Cell[]} cells
 */
function setMeasures(table, columnNames, rowNames, cells) {
  /** @param {string[]} texts */
  const longest = (texts) => texts.reduce((most, text) => Math.max(most, text.length), 0);
  const shortestCell = 2;
  const cellLetters = Math.max(shortestCell, Math.min(longestText, longest(cells.map((cell) => cell.text))));
  table.style.setProperty("--columns", String(columnNames.length));
  table.style.setProperty("--cell-letters", String(cellLetters));
  table.style.setProperty("--head-letters", String(longest(rowNames)));
  table.classList.toggle("upright", longest(columnNames) > cellLetters);
}
