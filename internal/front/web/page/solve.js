// The Solve view: a position's value, its moves and the reasoning.
import { drawBoard } from "./board-drawing.js";
import { BoardFrame, stonesAcross } from "./board-frame.js";
import { make, outcomeTag } from "./dom.js";
import { errorText } from "./errors.js";
import { formParts, optionLists } from "./partizan.js";
import { cautions, fixedLines, note } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {{text: string}} Smith */
/**
 * Where a move leads.
 * @typedef {object} Choice
 * @property {string} text
 * @property {string} [readable] a better form of the text
 * @property {string} [name] of the move, if positions are coded
 * @property {string} verdict
 */
/**
 * @typedef {object} Move
 * @property {string} outcome
 * @property {string} [label]
 * @property {number | string} [points]
 * @property {boolean} [again] its maker moves next too
 * @property {number | string} [grundy] of the position that it leads to
 * @property {Smith} [smith]
 */
/**
 * @typedef {object} Solved
 * @property {string} text the position, as it was read
 * @property {string} [readable]
 * @property {boolean} [coded] the text holds the board in a code, such as a bit mask
 * @property {string} [outcome] a partizan position has none until a player is to move
 * @property {"left" | "right"} [turn]
 * @property {string} verdict
 * @property {number | string} [grundy]
 * @property {Smith} [smith]
 * @property {string} method
 * @property {string} picture
 * @property {Move[]} [moves]
 * @property {Choice[]} [choices] one for each of the moves
 * @property {boolean} partial there may be more moves than these
 * @property {string[]} [explanation]
 * @property {string[]} [doubts]
 */
/** @typedef {Solved & Partial<import("./partizan.js").Form>} Answer */

const movers = { left: "Left, to move, ", right: "Right, to move, " };
const opponents = { left: "right", right: "left" };

/** The most stones in a line, where there is room. They are smaller than in a match, since none is clicked. */
const wideAcross = 20;

/** Whether the user has opened the genus, which then stays open from one position to the next. */
let showsGenus = false;

/** @param {Context} page */
export async function solve(page) {
  /** @type {Answer} */
  const answer = await page.ask("solve", { board_words: true });
  const hasGenus = answer.grundy !== undefined || page.fields.misere !== "";
  const value = valueText(answer);
  const explanation = answer.explanation?.join("\n");
  const position = answer.readable ?? (answer.coded ? "" : answer.text);
  const method = `Found by ${answer.method}.`;
  const diagram = await diagramOf(page, answer);
  page.show(
    verdict(answer),
    ...cautions(answer.doubts),
    note(position && `Position ${position}. `, value && make("strong", {}, `${value}. `), method),
    diagram?.element ?? (answer.picture && fixedLines(answer.picture)),
    ...(answer.outcome ? moveList(page, answer) : []),
    ...formParts(answer, answer.outcome ? [] : [optionLists(page, answer, answer.choices ?? [])]),
    explanation && make("h3", {}, "Why"),
    explanation && make("pre", { id: "why", className: "prose" }, explanation),
    hasGenus && genus(page),
  );
  diagram?.reveal();
}

/** @param {{grundy?: number | string, smith?: Smith}} position */
function valueText({ grundy, smith }) {
  if (smith) return `Smith value ${smith.text}`;
  return grundy === undefined ? "" : `Grundy value ${grundy}`;
}

/** @param {Answer} answer */
function verdict({ outcome, turn, verdict: words }) {
  if (!outcome) return make("h2", { id: "verdict" }, words[0].toUpperCase() + words.slice(1));
  return make("h2", { id: "verdict" }, turn ? movers[turn] : "The player to move ", outcomeTag(outcome, words));
}

/**
 * Gives the position's board, unless it has none that says everything.
 * @param {Context} page
 * @param {Answer} answer
 */
async function diagramOf(page, answer) {
  const request = { turn: answer.outcome ? page.fields.turn : "left", across: stonesAcross(wideAcross) };
  // The answer stands without a board, and a position with too many moves to list is too large for one.
  const drawn = answer.partial ? undefined : await page.ask("draw", request).catch(() => undefined);
  /** @type {import("./match-types.js").Board | undefined} */
  const board = drawn?.board;
  const isWorthShowing = board?.cells.some((cell) => cell.shape !== "count") && !(board.partial && answer.picture);
  if (!board || !isWorthShowing) return undefined;
  const frame = new BoardFrame(board, drawBoard(board).svg);
  Object.assign(frame.element, { tabIndex: 0, role: "img", ariaLabel: "The board" });
  const notes = (board.notes ?? []).map((text) => make("p", { className: "board-note" }, text));
  return {
    element: make("div", { id: "diagram" }, frame.element, ...notes),
    reveal: () => frame.reveal(board.cells.find(({ piece }) => piece)),
  };
}

/**
 * @param {Context} page
 * @param {Answer} answer
 */
function moveList(page, { moves = [], choices = [], partial, turn }) {
  const buttons = moves.map((move, index) => moveButton(page, move, choices[index], turn));
  if (buttons.length === 0 && !partial) return [make("h3", {}, "The game is over.")];
  const leftOut = buttons.length > 0 ? "Any further moves are not listed" : "The moves are not listed";
  return [
    buttons.length > 0 && make("h3", {}, "Each move, and how its maker fares. Click one to walk on."),
    buttons.length > 0 && make("div", { className: "moves" }, ...buttons),
    partial && make("p", { id: "left-out", className: "note" }, `${leftOut}: the position is too large.`),
  ];
}

/**
 * @param {Context} page
 * @param {Move} move
 * @param {Choice} choice
 * @param {Answer["turn"]} turn
 */
function moveButton(page, move, { text, readable = text, name, verdict: words }, turn) {
  const inFull = [move.label, `to ${readable}`, move.points && `scoring ${move.points}`].filter(Boolean).join(", ");
  const value = valueText(move);
  const nextTurn = turn && !move.again ? opponents[turn] : turn;
  return make(
    "button",
    { onclick: () => page.walk(readable, nextTurn, name) },
    make("span", { className: "grow" }, name ?? inFull),
    value && make("span", { className: "note" }, value),
    outcomeTag(move.outcome, words),
  );
}

/**
 * The genus is found only when it is opened, since it takes a search of its own.
 * @param {Context} page
 */
function genus(page) {
  const content = make("p", { className: "prose" }, "Working…");
  const details = make("details", { id: "genus", open: showsGenus }, make("summary", {}, "Genus"), content);
  details.ontoggle = async () => {
    showsGenus = details.open;
    if (!showsGenus) return;
    try {
      /** @type {{genus: {grundy: number, exponents: number[]}}} */
      const { genus: found } = await page.ask("solve", { genus: true });
      const symbol = make("strong", {}, String(found.grundy), make("sup", {}, found.exponents.join(" ")));
      const meaning = ": the Grundy value, and then the misère values with 0, 1, 2… Nim heaps of 2 added.";
      content.replaceChildren(symbol, meaning);
    } catch (error) {
      content.textContent = errorText(error);
    }
  };
  return details;
}
