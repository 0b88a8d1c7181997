// Boards to click on. A click picks one of the moves that the server lists, so no rules are known here.
// Each kind of board is a function that gives undefined for a position that it cannot show.
import { make, place } from "./dom.js";

/**
 * A move, as the server lists it.
 * @typedef {object} Option
 * @property {any} to the position that it leads to
 * @property {string} label
 * @property {string} text
 * @property {string} key what stands before it in the list
 * @property {string} move what the server is sent to play it
 */
/** @typedef {{position: any, picture: string, options: Option[]}} Turn */
/** @typedef {(index: number) => void} Pick plays the option at an index */
/**
 * @typedef {object} Square
 * @property {number} row
 * @property {number} column it may end in a half, on a board whose rows are shifted
 * @property {string} name
 * @property {string} mark what stands on it: "" for nothing, and "#" if it is covered
 * @property {number} option the index of the move that a click makes, or noOption
 */

/** What findIndex gives when no move fits. */
const noOption = -1;

// Larger positions get no board.
const mostHeaps = 12;
const mostStones = 100;
const longestQueenSide = 32;
const longestChocolateSide = 30;

const dominoGames = ["cram", "domineering"];
const picturedGames = ["tictactoe", "connect-four", "hex", ...dominoGames];
/** The games in which only the first number of a position is a heap. */
const oneHeapGames = ["subtraction", "subtract-a-square", "bash", "fibonacci-nim", "deleting-divisors"];
/** The name of a game whose rules the user has typed. */
const ownGame = "";

/**
 * Gives a board, or nothing for a game that has none.
 * @param {string} game
 * @param {Turn} turn
 * @param {Pick} pick
 */
export function board(game, turn, pick) {
  if (picturedGames.includes(game)) return picturedBoard(game, turn, pick);
  /** @type {any[][] | undefined} */
  const parts = turn.position.sum;
  if (parts) {
    // A row of stones is a heap, so each part must be one number.
    return parts.every((part) => part.length === 1) ? stones(turn, pick) : undefined;
  }
  if (game === "wythoff") return queenBoard(turn, pick, 0);
  if (game === "queen") return queenBoard(turn, pick, 1);
  if (game === "chomp") return chocolate(turn, pick);
  if (game === "nim" || (game === ownGame && !turn.picture)) return stones(turn, pick);
  if (oneHeapGames.includes(game)) return stones(turn, pick, 1);
  return undefined;
}

/**
 * Gives the numbers of a position, or those of all the parts of a sum.
 * @param {any} position
 * @returns {any[]}
 */
function numbersOf(position) {
  return position.sum ? position.sum.flat() : position;
}

/**
 * Finds the move to the position that has some numbers.
 * @param {Turn} turn
 * @param {any[]} numbers
 */
function optionTo(turn, numbers) {
  const exact = turn.options.findIndex(({ to }) => String(numbersOf(to)) === String(numbers));
  if (exact !== noOption || !turn.position.sum) return exact;
  // Of equal heaps in a sum, the server lists the moves of the first alone. So take the same heaps in any order.
  return turn.options.findIndex(({ to }) => String(numbersOf(to).toSorted()) === String(numbers.toSorted()));
}

/**
 * Lays out squares as buttons.
 * @param {Square[]} squares
 * @param {Pick} pick
 * @param {string} [look] a class of the style sheet
 */
function grid(squares, pick, look = "") {
  const element = make("div", { className: `cells board ${look}` });
  const across = squares.reduce((most, { column }) => Math.max(most, column + 1), 1);
  element.style.setProperty("--across", String(across));
  for (const { row, column, name, mark, option } of squares) {
    const covered = mark === "#";
    const properties = {
      title: name,
      ariaLabel: `${name} ${mark}`,
      className: covered ? "taken" : "",
      disabled: option === noOption,
      onclick: () => pick(option),
    };
    // A square is two columns of the grid wide, so that a row can be shifted by half a square.
    element.append(place(make("button", properties, !covered && mark), row, 2 * column));
  }
  return element;
}

/**
 * Shows each number as a row of stones. A click on a stone takes it and all those after it.
 * @param {Turn} turn
 * @param {Pick} pick
 * @param {number} [shown] how many of the numbers are heaps, if not all
 */
function stones(turn, pick, shown = Infinity) {
  const heaps = numbersOf(turn.position);
  const areSmall = heaps.every((size) => Number.isInteger(size) && size >= 0 && size <= mostStones);
  if (heaps.length > mostHeaps || !areSmall) return undefined;
  const rows = heaps.map((size, heap) => {
    return Array.from({ length: size }, (_, left) => optionTo(turn, heaps.with(heap, left)));
  });
  const clickable = new Set(rows.flat().filter((option) => option !== noOption));
  // Some move does more than shrink one heap, and the stones would hide it.
  if (clickable.size < turn.options.length) return undefined;
  return make("div", {}, ...rows.slice(0, shown).map((options, heap) => rowOfStones(heap, options, pick)));
}

/**
 * @param {number} heap its index
 * @param {number[]} options for each count of stones, the move that leaves so many
 * @param {Pick} pick
 */
function rowOfStones(heap, options, pick) {
  const buttons = options.map((option, left) => {
    const ariaLabel = `heap ${heap + 1}: leave ${left}`;
    return make("button", { ariaLabel, disabled: option === noOption, onclick: () => pick(option) });
  });
  return make("div", { className: "heap" }, make("span", {}, String(options.length)), ...buttons);
}

/**
 * Shows two numbers as a queen's place on a chessboard. Play ends at the star, in the lower left corner.
 * @param {Turn} turn
 * @param {Pick} pick
 * @param {number} corner both coordinates of that corner
 */
function queenBoard(turn, pick, corner) {
  const leastTop = 7;
  const [queenX, queenY] = turn.position;
  const top = Math.max(queenX, queenY, leastTop);
  const fits = top - corner + 1 <= longestQueenSide;
  if (!fits) return undefined;
  /** @type {Square[]} */
  const squares = [];
  for (let y = corner; y <= top; y++) {
    for (let x = corner; x <= top; x++) {
      let mark = "";
      if (x === queenX && y === queenY) mark = "♛";
      else if (x === corner && y === corner) mark = "★";
      squares.push({ row: top - y, column: x - corner, name: `${x}, ${y}`, mark, option: optionTo(turn, [x, y]) });
    }
  }
  return grid(squares, pick);
}

/**
 * Shows the bar of Chomp, whose position is the lengths of its rows. A click eats a square, and all below and right.
 * @param {Turn} turn
 * @param {Pick} pick
 */
function chocolate(turn, pick) {
  /** @type {number[]} */
  const lengths = turn.position;
  const fits = lengths[0] <= longestChocolateSide && lengths.length <= longestChocolateSide;
  if (!fits) return undefined;
  /** @param {number[]} bar */
  const keyOf = (bar) => String(bar.filter((length) => length > 0));
  /** @type {Square[]} */
  const squares = [];
  for (const [row, length] of lengths.entries()) {
    for (let column = 0; column < length; column++) {
      const after = keyOf(lengths.map((other, otherRow) => (otherRow < row ? other : Math.min(other, column))));
      const option = turn.options.findIndex(({ to }) => keyOf(to) === after);
      const mark = row === 0 && column === 0 ? "☠" : "";
      squares.push({ row, column, name: `row ${row + 1}, column ${column + 1}`, mark, option });
    }
  }
  return grid(squares, pick);
}

/**
 * Reads a board from the game's picture. The moves are found by the names of the squares in their labels.
 * @param {string} game
 * @param {Turn} turn
 * @param {Pick} pick
 */
function picturedBoard(game, turn, pick) {
  // The parts of a sum are pictured one below another, and their squares share names.
  if (turn.picture.includes("\n+\n")) return undefined;
  /** @type {Square[]} */
  const squares = [];
  for (const [row, marks] of marksOf(turn.picture).entries()) {
    const shift = game === "hex" ? row / 2 : 0;
    for (const [column, mark] of marks.entries()) {
      const name = squareName(game, row, column);
      const isEmpty = mark === ".";
      const option = isEmpty ? turn.options.findIndex(({ label }) => label.split("-").includes(name)) : noOption;
      squares.push({ row, column: column + shift, name, mark: isEmpty ? "" : mark, option });
    }
  }
  if (dominoGames.includes(game)) return dominoBoard(squares, turn, pick);
  return grid(squares, pick, game === "tictactoe" ? "" : "round");
}

/**
 * Gives the rows of a picture, without the names of its rows and columns.
 * @param {string} picture
 */
function marksOf(picture) {
  const rows = picture.split("\n").map((line) => line.split(" ").filter((word) => /^[XO.#]$/.test(word)));
  return rows.filter((marks) => marks.length > 0);
}

/**
 * Names a square as the labels of the moves do.
 * @param {string} game
 * @param {number} row
 * @param {number} column
 */
function squareName(game, row, column) {
  if (game === "connect-four") return `column ${column + 1}`;
  const letter = String.fromCharCode("a".charCodeAt(0) + column);
  return `${letter}${row + 1}`;
}

/**
 * Gives a grid on which a move takes two clicks, one for each half of a domino. Its label is such as "a1-b1".
 * @param {Square[]} squares
 * @param {Turn} turn
 * @param {Pick} pick
 */
function dominoBoard(squares, turn, pick) {
  const element = grid(squares, pick);
  let chosen = "";
  for (const button of element.querySelectorAll("button")) {
    button.onclick = () => {
      const labels = [`${chosen}-${button.title}`, `${button.title}-${chosen}`];
      const option = turn.options.findIndex(({ label }) => labels.includes(label));
      element.querySelector(".chosen")?.classList.remove("chosen");
      button.classList.add("chosen");
      chosen = button.title;
      if (option !== noOption) pick(option);
    };
  }
  return element;
}
