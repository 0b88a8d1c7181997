// The review after a match: each move that gave something away, whose it was, and where it lay on the board.
import { cellsOf } from "./board-clicks.js";
import { drawBoard, drawValue, outline } from "./board-drawing.js";
import { make } from "./dom.js";

/** @typedef {import("./match-types.js").Slip} Slip */
/** @typedef {import("./match-types.js").Turn} Turn */

/**
 * @param {Turn} turn
 * @param {number} you
 */
export function review(turn, you) {
  const slips = turn.slips ?? [];
  // Moves that each keep a win can still go round and draw.
  const flawless = turn.repeated ? "No single move gave anything away." : "No move gave anything away.";
  const remark = turn.unreviewed ?? (slips.length === 0 && flawless);
  return make(
    "div",
    { id: "review" },
    make("h3", {}, "Where the game turned"),
    ...slips.map((slip) => slipCard(slip, you)),
    remark && make("p", {}, remark),
  );
}

/**
 * @param {Slip} slip
 * @param {number} you
 */
function slipCard(slip, you) {
  const whose = slip.player === you ? "your" : "the machine's";
  const words = make(
    "div",
    {},
    make("strong", {}, `Move ${slip.number} was ${whose} mistake.`),
    make("p", { className: "made" }, "Played: ", make("b", {}, slip.made), `. It ${slip.left}.`),
    make("p", { className: "better" }, "Better: ", make("b", {}, slip.better ?? "another move"), `. It ${slip.had}.`),
  );
  return make("div", { className: "slip" }, words, slipBoard(slip));
}

/**
 * Draws the position before a slip. The move made has a dotted outline and points down, and the better one points up.
 * @param {Slip} slip
 */
function slipBoard({ board, number }) {
  if (!board || board.cells.length === 0) return undefined;
  const cells = board.cells.map((cell) => ({ ...cell, last: false }));
  const { svg, marks } = drawBoard({ ...board, cells, tiles: board.tiles?.map((tile) => ({ ...tile, last: false })) });
  const [made, better] = [0, 1].map((option) => cellsOf(board.ways?.find((way) => way.option === option)));
  marks.append(
    ...better.map((cell) => outline(cells[cell], "better-mark")),
    ...made.map((cell) => outline(cells[cell], "slip-mark")),
  );
  const madeOnly = made.findLast((cell) => !better.includes(cell));
  const betterOnly = better.findLast((cell) => !made.includes(cell));
  if (madeOnly !== undefined) marks.append(drawValue(cells[madeOnly], { outcome: "loss", verdict: "" }));
  if (betterOnly !== undefined) marks.append(drawValue(cells[betterOnly], { outcome: "win", verdict: "" }));
  svg.role = "img";
  svg.ariaLabel = `The board before move ${number}`;
  return svg;
}
