// Boards to click on. A click picks one of the moves that the server lists, so no rules are known here.
import { make, place } from "./dom.js";

/** @typedef {{to: any, label: string, text: string, key: string, move: string}} Option */
/** @typedef {{position: any, picture: string, options: Option[]}} Turn */
/** @typedef {(index: number) => void} Pick */
/** @typedef {{row: number, column: number, name: string, mark?: string, option: number}} Square */

/** @param {any} position @returns {any[]} */
const numbers = (position) => (position.sum ? position.sum.flat() : position);

/** @param {Turn} turn @param {any[]} to */
function optionTo(turn, to) {
  /** @param {(items: any[]) => string} key */
  const find = (key) => turn.options.findIndex((option) => key(numbers(option.to)) === key(to));
  const exact = find(String);
  // Of equal heaps in a sum, the server lists the moves of the first alone.
  return exact < 0 && turn.position.sum ? find((items) => String(items.toSorted())) : exact;
}

/** @param {Square[]} squares @param {Pick} pick @param {string} [look] */
function grid(squares, pick, look = "") {
  const board = make("div", { className: `cells board ${look}` });
  board.style.setProperty("--across", String(squares.reduce((most, s) => Math.max(most, s.column + 1), 1)));
  for (const s of squares) {
    const taken = s.mark === "#";
    board.append(place(make("button", { title: s.name, ariaLabel: `${s.name} ${s.mark ?? ""}`, className: taken ? "taken" : "", disabled: s.option < 0, onclick: () => pick(s.option) }, !taken && s.mark), s.row, 2 * s.column));
  }
  return board;
}

/** @param {Turn} turn @param {Pick} pick @param {boolean} all also shows heaps with no move */
function stones(turn, pick, all) {
  const heaps = numbers(turn.position);
  if (heaps.length > 12 || !heaps.every((n) => Number.isInteger(n) && n >= 0 && n <= 100)) return undefined;
  const rows = heaps.map((size, i) => Array.from({ length: size }, (_, left) => optionTo(turn, heaps.with(i, left))));
  if (new Set(rows.flat().filter((option) => option >= 0)).size < turn.options.length) return undefined;
  return make("div", {}, ...rows.map((row, i) => (all || i === 0) && make("div", { className: "heap" }, make("span", {}, String(row.length)),
    ...row.map((option, left) => make("button", { ariaLabel: `heap ${i + 1}: leave ${left}`, disabled: option < 0, onclick: () => pick(option) })))));
}

/** @param {Turn} turn @param {Pick} pick @param {number} corner */
function queen(turn, pick, corner) {
  const [x, y] = turn.position;
  const side = Math.max(x, y, 7) + 1 - corner;
  if (!(side <= 32)) return undefined;
  return grid(Array.from({ length: side * side }, (_, i) => {
    const [column, up] = [i % side, Math.floor(i / side)];
    const to = [column + corner, up + corner];
    return { row: side - 1 - up, column, name: to.join(", "), mark: to[0] === x && to[1] === y ? "♛" : i ? "" : "★", option: optionTo(turn, to) };
  }), pick);
}

/** Reads a board from the game's picture. @param {Turn} turn @param {Pick} pick @param {string} game */
function pictured(turn, pick, game) {
  // The parts of a sum are pictured one below another, and their squares share names.
  if (turn.picture.includes("\n+\n")) return undefined;
  const rows = turn.picture.split("\n").map((line) => line.split(" ").filter((word) => /^[XO.#]$/.test(word))).filter((row) => row.length);
  const squares = rows.flatMap((row, r) => row.map((mark, c) => {
    const name = game === "connect-four" ? `column ${c + 1}` : String.fromCharCode(97 + c) + (r + 1);
    const option = turn.options.findIndex(({ label }) => label.split("-").includes(name));
    return { row: r, column: c + (game === "hex" ? r / 2 : 0), name, mark: mark.replace(".", ""), option: mark === "." ? option : -1 };
  }));
  if (game !== "cram" && game !== "domineering") return grid(squares, pick, game === "tictactoe" ? "" : "round");
  // A domino takes two clicks.
  const board = grid(squares, pick);
  let first = "";
  board.querySelectorAll("button").forEach((button) => {
    button.onclick = () => {
      const option = turn.options.findIndex(({ label }) => label === `${first}-${button.title}` || label === `${button.title}-${first}`);
      board.querySelector(".chosen")?.classList.remove("chosen");
      button.classList.add("chosen");
      first = button.title;
      if (option >= 0) pick(option);
    };
  });
  return board;
}

/** @param {Turn} turn @param {Pick} pick */
function chocolate(turn, pick) {
  /** @type {number[]} */
  const rows = turn.position;
  if (!(rows[0] <= 30 && rows.length <= 30)) return undefined;
  /** @param {number[]} bar */
  const key = (bar) => String(bar.filter(Boolean));
  return grid(rows.flatMap((length, row) => Array.from({ length }, (_, column) => {
    const after = key(rows.map((n, r) => (r < row ? n : Math.min(n, column))));
    return { row, column, name: `row ${row + 1}, column ${column + 1}`, mark: row + column ? "" : "☠", option: turn.options.findIndex(({ to }) => key(to) === after) };
  })), pick);
}

/** Gives a board, or nothing for a game that has none. @param {string} game @param {Turn} turn @param {Pick} pick */
export function board(game, turn, pick) {
  if (["tictactoe", "connect-four", "hex", "cram", "domineering"].includes(game)) return pictured(turn, pick, game);
  // A row of stones is a heap, so each part must be one number.
  if (turn.position.sum?.some((/** @type {any[]} */ part) => part.length !== 1)) return undefined;
  if (turn.position.sum) return stones(turn, pick, true);
  if (game === "wythoff" || game === "queen") return queen(turn, pick, Number(game === "queen"));
  if (game === "chomp") return chocolate(turn, pick);
  if (game === "" && turn.picture) return undefined;
  return ["", "nim", "subtraction", "subtract-a-square", "bash", "fibonacci-nim", "deleting-divisors"].includes(game) ? stones(turn, pick, game === "" || game === "nim") : undefined;
}
