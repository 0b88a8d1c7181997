// The frame in which a board scrolls if it is too large for its room. The axes of a grid stay in view.
import { drawPinnedAxes, margin } from "./board-drawing.js";
import { draw, make } from "./dom.js";

/** @typedef {import("./match-types.js").Board} Board */
/** @typedef {import("./match-types.js").Cell} Cell */

/** The most stones in a line, on a screen that is narrower than so many pixels. */
const [narrowAcross, narrowScreen] = [10, 600];

/** How much of the board, in squares, is kept in view around a cell that is brought into view. */
const roomAround = 1.5;

/**
 * Gives the most stones that a line of a board should have on this screen.
 * @param {number} wideAcross that on a wide one
 */
export function stonesAcross(wideAcross) {
  return innerWidth < narrowScreen ? narrowAcross : wideAcross;
}

/** @param {number[]} numbers */
function meanOf(numbers) {
  return numbers.reduce((sum, number) => sum + number) / numbers.length;
}

export class BoardFrame {
  /** How far the last frame was scrolled. The board of the next turn starts there. */
  static #scrolled = { left: 0, top: 0 };
  #board;
  #svg;

  /**
   * @param {Board} board
   * @param {SVGElement} svg its drawing
   */
  constructor(board, svg) {
    this.#board = board;
    this.#svg = svg;
    this.element = make("div", { className: "board-frame" }, svg);
    this.element.classList.toggle("with-axes", board.labels?.some(({ axis }) => axis) === true);
    const pinned = draw("g", { class: "pinned", "aria-hidden": "true" });
    svg.append(pinned);
    this.element.onscroll = () => {
      const { scrollLeft: left, scrollTop: top } = this.element;
      BoardFrame.#scrolled = { left, top };
      pinned.replaceChildren(...drawPinnedAxes(board, left / this.#squareSize(), top / this.#squareSize()));
    };
  }

  /** Gives the width of a square, in pixels. */
  #squareSize() {
    return this.#svg.getBoundingClientRect().width / (this.#board.width + 2 * margin);
  }

  /**
   * Brings a cell into view, and as far as that allows, the middle of some others. The frame must be on the page.
   * @param {Cell | undefined} cell
   * @param {Cell[]} [others] with none, it scrolls no more than it must
   */
  reveal(cell, others = []) {
    if (!cell) return;
    const size = this.#squareSize();
    /** @type {(scrolled: number, middle: number, room: number) => number} */
    const nearest = (scrolled, middle, room) => {
      const [least, most] = [(middle + margin + roomAround) * size - room, (middle + margin - roomAround) * size];
      return Math.min(Math.max(scrolled, least), most);
    };
    const { clientWidth, clientHeight } = this.element;
    let { left, top } = BoardFrame.#scrolled;
    if (others.length > 0) {
      left = meanOf(others.map(({ x }) => x)) * size - clientWidth / 2;
      top = meanOf(others.map(({ y }) => y)) * size - clientHeight / 2;
    }
    this.element.scrollTo(nearest(left, cell.x, clientWidth), nearest(top, cell.y, clientHeight));
  }
}
