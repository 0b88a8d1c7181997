// A board on which a move is made, by pointer or by keys. The server says which clicks make which move.
import { announce } from "./announcer.js";
import { cellsOf, leadingCell, onlyWay, prospectOf } from "./board-clicks.js";
import { drawBoard, drawValue, outline } from "./board-drawing.js";
import { BoardFrame } from "./board-frame.js";
import { cellBeside, cellNearest, isArrow } from "./board-keys.js";
import { draw, make } from "./dom.js";
import { moveButton } from "./match-moves.js";

/** @typedef {import("./match-types.js").Board} Board */
/** @typedef {import("./match-types.js").Value} Value */
/** @typedef {import("./match-types.js").Way} Way */
/**
 * @typedef {object} Setting
 * @property {Way[]} ways none while the user is not to move
 * @property {(Value | undefined)[]} values of the moves, if they are shown
 * @property {number} [hinted] the index of an option
 * @property {(move: string) => void} play
 */

const outcomeRanks = { loss: -1, draw: 0, win: 1 };

/** @param {Value} value */
const rankOf = (value) => Number(value.score ?? outcomeRanks[value.outcome]);

/** @type {{x: number, y: number} | undefined} where the focus last was, on this board or on that of an earlier turn */
let focusPlace;

export class PlayableBoard {
  /** @type {number[]} the cells clicked so far, for a move that is not yet made */
  #clicked = [];
  #prospect = prospectOf([], []);
  /** The one cell that Tab stops at. */
  #current = -1;
  #prompt = make("p", { id: "prompt" });
  #choices = make("div", { id: "choices" });
  /** The mark of the focus lies above all the cells, since their neighbours would cover part of it. */
  #focusMark = draw("g", { class: "above", "aria-hidden": "true" });
  #board;
  #setting;
  #drawn;
  #frame;

  /**
   * @param {Board} board
   * @param {Setting} setting
   */
  constructor(board, setting) {
    this.#board = board;
    this.#setting = setting;
    this.#drawn = drawBoard(board);
    const { svg, cells } = this.#drawn;
    svg.append(this.#focusMark);
    svg.role = "group";
    svg.ariaLabel = "The board. Arrow keys move over it, Enter clicks, and H gives a hint.";
    for (const [index, cell] of cells.entries()) this.#listen(cell, index);
    const notes = (board.notes ?? []).map((note) => make("p", { className: "board-note" }, note));
    this.#frame = new BoardFrame(board, svg);
    this.#frame.element.hidden = cells.length === 0;
    this.element = make("div", { id: "board" }, this.#prompt, this.#frame.element, ...notes, this.#choices);
    this.element.onkeydown = ({ key }) => {
      if (key === "Escape") this.#cancel();
    };
    this.#update();
    const [firstOpen = 0] = this.#prospect.next.keys();
    if (cells.length > 0) this.#makeCurrent(cellNearest(board.cells, focusPlace ?? board.cells[firstOpen]));
  }

  /** Brings the hint into view, or else the last move, or else a cell to click. The board must be on the page. */
  reveal() {
    const { cells } = this.#board;
    const open = [...this.#prospect.next.keys()].map((index) => cells[index]);
    const [hinted] = this.#hintedCells();
    const moved = cells.find(({ last, piece }) => last && piece) ?? cells.find(({ last }) => last);
    this.#frame.reveal(cells[hinted] ?? moved ?? open[0], open);
  }

  #hintedCells() {
    const { ways, hinted } = this.#setting;
    return cellsOf(ways.find((way) => way.option === hinted));
  }

  /** Puts the focus on the board, near where it was. It reports whether there is a cell to take it. */
  focus() {
    const cell = this.#drawn.cells[this.#current];
    cell?.focus({ preventScroll: true });
    return cell !== undefined;
  }

  /**
   * @param {SVGElement} element
   * @param {number} index
   */
  #listen(element, index) {
    const cell = this.#board.cells[index];
    if (cell.gone) {
      element.ariaHidden = "true";
      return;
    }
    element.role = "button";
    element.tabIndex = -1;
    element.dataset.name = cell.name;
    element.onclick = () => this.#click(index);
    element.onpointerenter = () => this.#preview(index);
    element.onpointerleave = () => this.#preview(-1);
    element.onfocus = () => {
      this.#makeCurrent(index);
      this.#focusMark.replaceChildren(outline(cell, "focus-mark"));
      focusPlace = cell;
    };
    element.onkeydown = (event) => {
      const isPress = event.key === "Enter" || event.key === " ";
      if (event.altKey || !(isPress || isArrow(event.key))) return;
      event.preventDefault();
      if (isPress) {
        this.#click(index);
        return;
      }
      const next = cellBeside(this.#board.cells, index, event.key);
      this.#drawn.cells[next].focus();
      this.#preview(next);
    };
  }

  /** @param {number} index */
  #makeCurrent(index) {
    if (index < 0) return;
    if (this.#current >= 0) this.#drawn.cells[this.#current].tabIndex = -1;
    this.#current = index;
    this.#drawn.cells[index].tabIndex = 0;
  }

  /** @param {number} cell */
  #click(cell) {
    const { ways, play } = this.#setting;
    const { made, next } = this.#prospect;
    const isAgain = this.#clicked.at(-1) === cell;
    if (next.has(cell)) {
      this.#clicked.push(cell);
    } else if (isAgain && made.length === 1) {
      play(made[0].move);
      return;
    } else {
      const startsAnother = !isAgain && prospectOf(ways, []).next.has(cell);
      this.#clicked = startsAnother ? [cell] : [];
    }
    const way = this.#clicked.length > 0 && onlyWay(prospectOf(ways, this.#clicked));
    if (way) {
      play(way.move);
      return;
    }
    this.#update();
    if (this.#clicked.length > 0) announce(this.#prompt.textContent ?? "");
  }

  #cancel() {
    if (this.#clicked.length === 0) return;
    this.#clicked = [];
    this.#update();
    this.focus();
  }

  /**
   * Shows what a click on a cell would change or, failing that, what the clicks so far would.
   * @param {number} cell
   */
  #preview(cell) {
    const through = this.#prospect.next.get(cell) ?? [];
    const { made } = prospectOf(through, [...this.#clicked, cell]);
    const ready = made.length === 0 && this.#clicked.length > 0 ? this.#prospect.made : made;
    const changes = new Set(ready.length === 1 ? ready[0].changes : []);
    for (const [index, element] of this.#drawn.cells.entries()) {
      element.classList.toggle("affected", changes.has(index));
    }
  }

  /** Shows what may be clicked next. */
  #update() {
    this.#prospect = prospectOf(this.#setting.ways, this.#clicked);
    const hintedCells = this.#hintedCells();
    const marks = [];
    for (const [index, cell] of this.#board.cells.entries()) {
      if (cell.gone) continue;
      const element = this.#drawn.cells[index];
      const isOpen = this.#prospect.next.has(index);
      const isClicked = this.#clicked.includes(index);
      const value = this.#valueAt(index);
      element.classList.toggle("open", isOpen);
      element.classList.toggle("clicked", isClicked);
      element.ariaDisabled = String(!isOpen && !isClicked);
      const states = [cell.last && "last move", isClicked && "chosen", hintedCells.includes(index) && "hint"];
      element.ariaLabel = [cell.name, pieceInWords(cell), ...states, value?.verdict].filter(Boolean).join(", ");
      if (hintedCells.includes(index)) marks.push(outline(cell, "hint-mark"));
      if (value) marks.push(drawValue(cell, value));
    }
    this.#drawn.marks.replaceChildren(...marks);
    this.#preview(-1);
    this.#drawn.svg.classList.toggle("is-choosing", this.#clicked.length > 0);
    this.#prompt.textContent = this.#promptText();
    this.#choices.replaceChildren(...this.#buttons());
  }

  /**
   * Gives the best value of the moves that go on through a cell, if values are shown.
   * @param {number} cell
   */
  #valueAt(cell) {
    const leads = (/** @type {Way} */ way) => way.clicks.some((cells) => leadingCell(way, cells) === cell);
    const values = (this.#prospect.next.get(cell) ?? []).flatMap((way) => {
      const value = this.#setting.values[way.option];
      return value && leads(way) ? [value] : [];
    });
    return values.toSorted((a, b) => rankOf(b) - rankOf(a))[0];
  }

  #promptText() {
    const { made, asks } = this.#prospect;
    const ask = asks.slice(0, this.#clicked.length === 0 ? 2 : 1).join(" Or: ");
    if (made.length === 0) return ask;
    if (!ask) return "Choose a move below.";
    const isReady = made.length === 1 && this.#clicked.length > 0;
    return isReady ? `${ask} Or click the same again, to stop there.` : `${ask} Or choose a move below.`;
  }

  /** Gives one for each move that needs no more clicks, and one to start again. */
  #buttons() {
    const { values, hinted, play } = this.#setting;
    const buttons = this.#prospect.made.map((way) => {
      const button = moveButton(way.name, values[way.option], () => play(way.move));
      button.classList.toggle("hinted", way.option === hinted);
      return button;
    });
    if (this.#clicked.length === 0) return buttons;
    return [...buttons, make("button", { id: "cancel", onclick: () => this.#cancel() }, "Cancel")];
  }
}

/** @param {import("./match-types.js").Cell} cell */
function pieceInWords({ piece, shape }) {
  if (piece === "#") return "filled";
  return piece ?? (["square", "hexagon", "circle"].includes(shape) && "empty");
}
