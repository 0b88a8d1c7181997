// Draws a board as SVG, in units of one square. The server has placed everything, and board.css colours it.
import { draw } from "./dom.js";

/** @typedef {import("./match-types.js").Board} Board */
/** @typedef {import("./match-types.js").Box} Box */
/** @typedef {import("./match-types.js").Cell} Cell */
/** @typedef {import("./match-types.js").Point} Point */
/** @typedef {import("./match-types.js").Value} Value */

export const margin = 0.15; // around the board
const pieceWidth = 0.76;
const pinWidth = 0.45;
const arm = 0.25; // of a cross, and the radius of a ring
const corner = 0.1;
const tileInset = 0.18;
const seedRadius = 0.085;
const belowSeeds = 0.38;
const badgeRadius = 0.2;

// Browsers round the sizes of letters to pixels before they scale them, so text is set large and scaled down.
const textScale = 100;

/**
 * @param {Box} box
 * @param {number} radius of its corners
 * @param {string} className
 */
function rectangle({ x, y, width, height }, radius, className) {
  return draw("rect", { x: x - width / 2, y: y - height / 2, width, height, rx: radius, class: className });
}

/**
 * @param {{x: number, y: number}} middle
 * @param {string} text
 * @param {string} className
 */
function writing({ x, y }, text, className) {
  return draw("text", { transform: `translate(${x} ${y}) scale(${1 / textScale})`, class: className }, text);
}

/**
 * @param {Point[]} path
 * @param {string} className
 */
function polyline(path, className) {
  return draw("polyline", { points: path.join(" "), class: className });
}

/**
 * Gives the outline of a cell.
 * @param {Cell} cell
 * @param {string} className
 */
export function outline(cell, className) {
  if (cell.shape === "edge") return polyline(cell.path ?? [], `${className} along`);
  if (cell.shape === "hexagon") return draw("polygon", { points: (cell.path ?? []).join(" "), class: className });
  if (cell.shape === "square" || cell.shape === "count") return rectangle(cell, corner / 2, className);
  const width = cell.shape === "pin" ? pinWidth : cell.width;
  return rectangle({ ...cell, width }, width / 2, className);
}

/**
 * Draws what stands on a cell.
 * @param {{x: number, y: number, shape?: string, piece?: string, look?: string, seeds?: Point[]}} cell
 */
function pieceParts({ x, y, shape, piece = "", look, seeds = [] }) {
  switch (look) {
    case "cross": {
      const d = `M${x - arm} ${y - arm}l${2 * arm} ${2 * arm}m0 ${-2 * arm}l${-2 * arm} ${2 * arm}`;
      return [draw("path", { d, class: "pen" })];
    }
    case "ring":
      return [draw("circle", { cx: x, cy: y, r: arm + corner / 3, class: "pen" })];
    case "disc":
      return [draw("circle", { cx: x, cy: y, r: pieceWidth / 2, class: "solid" }), writing({ x, y }, piece, "on-disc")];
    case "block": {
      const radius = shape === "square" ? corner : pieceWidth / 2;
      return [rectangle({ x, y, width: pieceWidth, height: pieceWidth }, radius, "solid")];
    }
    case "star":
      return [writing({ x, y }, "★", "star")];
    case "writing":
      return [
        ...seeds.map(([cx, cy]) => draw("circle", { cx, cy, r: seedRadius, class: "seed" })),
        writing({ x, y: seeds.length > 0 ? y + belowSeeds : y }, piece, "piece"),
      ];
    default:
      return [];
  }
}

/**
 * @param {Cell} cell
 * @param {boolean} isInLine
 */
function cellElement(cell, isInLine) {
  const element = draw("g", { class: `cell ${cell.shape} side-${cell.owner ?? 0}` });
  element.classList.toggle("gone", cell.gone === true);
  element.classList.toggle("last", cell.last === true);
  element.classList.toggle("in-line", isInLine);
  // A thin cell is clicked, and marked, by a wider shape beneath it.
  if (cell.shape === "edge") element.append(outline(cell, "halo"));
  if (cell.shape === "pin" || cell.shape === "stone") {
    element.append(rectangle({ ...cell, width: 1, height: 1 }, 0, "reach"));
  }
  element.append(outline(cell, "face"), ...pieceParts(cell));
  return element;
}

/**
 * Draws a board. It gives the element of each cell too, and a layer above them all for marks.
 * @param {Board} board
 */
export function drawBoard(board) {
  const line = board.line ?? [];
  const cells = board.cells.map((cell, index) => cellElement(cell, line.includes(index)));
  const isBeneath = board.cells.map((cell) => cell.shape === "edge" || cell.gone);
  const above = draw(
    "g",
    { class: "above", "aria-hidden": "true" },
    ...(board.strokes ?? []).map(({ path, owner = 0 }) => polyline(path, `pen side-${owner}`)),
    ...(board.tiles ?? []).flatMap(tileParts),
    ...board.cells.filter(needsLastMark).map((cell) => outline(cell, "last-mark")),
    ...(board.labels ?? []).map((label) => writing(label, label.text, label.starts ? "label starts" : "label")),
    polyline(line.map((index) => [board.cells[index].x, board.cells[index].y]), "winning-line"),
  );
  const marks = draw("g", { class: "above", "aria-hidden": "true" });
  const width = board.width + 2 * margin;
  const height = board.height + 2 * margin;
  const svg = draw(
    "svg",
    { class: "board", viewBox: `${-margin} ${-margin} ${width} ${height}` },
    ...cells.filter((_, index) => isBeneath[index]),
    ...cells.filter((_, index) => !isBeneath[index]),
    above,
    marks,
  );
  svg.style.setProperty("--width", String(width));
  svg.style.setProperty("--height", String(height));
  return { svg, cells, marks };
}

/**
 * Draws the labels of the axes that have been scrolled out of view again, on strips along the edges of what is in view.
 * @param {Board} board
 * @param {number} left how far the board is scrolled, in squares
 * @param {number} top
 */
export function drawPinnedAxes({ labels = [], width, height }, left, top) {
  const rows = labels.filter(({ axis }) => axis === "row");
  const columns = labels.filter(({ axis }) => axis === "column");
  if (rows.length === 0 || columns.length === 0) return [];
  // The first label of each axis lies in the middle of that axis's strip.
  const [x, y] = [left + rows[0].x, top + columns[0].y];
  const side = { x: x - margin, y: height / 2, width: 2 * (rows[0].x + margin), height };
  const head = { x: width / 2, y: y - margin, width, height: 2 * (columns[0].y + margin) };
  const hiddenRows = rows.filter((label) => left > 0 && label.x < x + side.width / 2 && label.y > y + head.height / 2);
  const hiddenColumns = columns.filter((label) => top > 0 && label.x > x + side.width / 2);
  return [
    ...(left > 0 ? [rectangle(side, 0, "strip")] : []),
    ...(top > 0 ? [rectangle(head, 0, "strip")] : []),
    ...hiddenRows.map((label) => writing({ x, y: label.y }, label.text, "label")),
    ...hiddenColumns.map((label) => writing({ x: label.x, y }, label.text, "label")),
  ];
}

/**
 * A cell that has gone is marked by its dashes, and an edge by its halo.
 * @param {Cell} cell
 */
function needsLastMark(cell) {
  return cell.last && !cell.gone && cell.shape !== "edge";
}

/** @param {Box & {owner: number, last?: boolean}} tile */
function tileParts(tile) {
  const inner = { ...tile, width: tile.width - tileInset, height: tile.height - tileInset };
  const body = rectangle(inner, 2 * corner, `solid tile side-${tile.owner}`);
  return tile.last ? [body, rectangle(tile, corner, "last-mark")] : [body];
}

/**
 * Draws a side's piece by itself, or else a patch of its colour.
 * @param {import("./match-types.js").Side} side
 */
export function drawSide({ number, piece, look = "disc" }) {
  const attributes = { class: `board token side-${number}`, viewBox: "-0.5 -0.5 1 1", "aria-hidden": "true" };
  return draw("svg", attributes, ...pieceParts({ x: 0, y: 0, piece, look }));
}

/** A win points up, a loss down, and a draw is square, so that colour is not needed to tell them apart. */
const badgeShapes = {
  win: "M0 -1.1L1.15 .9H-1.15Z",
  draw: "M-.85 -.85H.85V.85H-.85Z",
  loss: "M0 1.1L1.15 -.9H-1.15Z",
};

/**
 * Draws a move's value on a cell: in its corner if it has a piece, and otherwise in its middle.
 * @param {Cell} cell
 * @param {Value} value
 */
export function drawValue(cell, { outcome, score }) {
  const isTaken = cell.piece !== undefined && cell.shape !== "edge";
  const x = isTaken ? cell.x + cell.width / 2 - badgeRadius : cell.x;
  const y = isTaken ? cell.y - cell.height / 2 + badgeRadius : cell.y;
  const transform = `translate(${x} ${y}) scale(${badgeRadius})`;
  const badge = draw("g", { class: `badge is-${outcome}` }, draw("path", { d: badgeShapes[outcome], transform }));
  if (score === undefined) return badge;
  const signed = Number(score) > 0 ? `+${score}` : String(score);
  badge.append(writing({ x: x - 1.3 * badgeRadius, y }, signed, "score"));
  return badge;
}

/**
 * Draws the shape of an outcome by itself.
 * @param {Value["outcome"]} outcome
 */
export function drawOutcome(outcome) {
  const attributes = { class: `board key badge is-${outcome}`, viewBox: "-1.4 -1.4 2.8 2.8", "aria-hidden": "true" };
  return draw("svg", attributes, draw("path", { d: badgeShapes[outcome] }));
}
