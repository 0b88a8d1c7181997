// What the server says of a match and its board. docs/boards.md explains the fields.

/** @typedef {[number, number]} Point across, and then down, in squares */
/** @typedef {{x: number, y: number, width: number, height: number}} Box x and y are its middle */
/**
 * @typedef {object} CellParts
 * @property {"square" | "hexagon" | "circle" | "stone" | "pin" | "count" | "pit" | "edge"} shape
 * @property {Point[]} [path]
 * @property {string} name
 * @property {string} [piece]
 * @property {string} [look]
 * @property {number} [owner] the number of a side
 * @property {Point[]} [seeds]
 * @property {boolean} [last] the last move changed it
 * @property {boolean} [gone]
 */
/** @typedef {Box & CellParts} Cell */
/**
 * How a move is made by clicks.
 * @typedef {object} Way
 * @property {number} option the index of the move
 * @property {string} name
 * @property {number[][]} clicks for each, the cells that will do
 * @property {boolean} [any_order]
 * @property {string[]} [asks] a sentence for each click
 * @property {number[]} [changes]
 * @property {string} move what the server is sent to play it
 */
/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {Cell[]} cells
 * @property {(Box & {owner: number, last?: boolean})[]} [tiles]
 * @property {{path: Point[], owner?: number}[]} [strokes]
 * @property {{x: number, y: number, text: string, starts?: boolean, axis?: "row" | "column"}[]} [labels]
 * @property {string[]} [notes]
 * @property {number[]} [line] the cells of the winning line
 * @property {Way[]} [ways]
 * @property {boolean} [partial] the rules' own picture may tell more
 */
/** @typedef {{number: number, name?: string, goal?: string, piece?: string, look?: string}} Side */
/** @typedef {{outcome: "win" | "draw" | "loss", score?: number | string, verdict: string}} Value */
/**
 * A move, as the server lists it.
 * @typedef {object} Option
 * @property {string} text
 * @property {string} [name] in the board's words
 * @property {string} key what stands before it in the list
 * @property {string} move what the server is sent to play it
 * @property {Value} [value]
 */
/**
 * A move that gave something away.
 * @typedef {object} Slip
 * @property {number} number
 * @property {number} player
 * @property {string} made
 * @property {string} left what it brings
 * @property {string} [better]
 * @property {string} had what the better move brings
 * @property {Board} [board] before it; the ways are of option 0, the move made, and of 1, the better one
 */
/** @typedef {[number | string, number | string]} Points of each player; a very large number is a string */
/**
 * How a match stands. The fields from winner on come at its end.
 * @typedef {object} Turn
 * @property {string[]} moves all so far, as they are sent back
 * @property {string} text the position, as it can be typed
 * @property {string} picture
 * @property {Board} [board]
 * @property {[Side, Side]} sides of each player
 * @property {string} rules in words
 * @property {"left" | "right"} [first] who has moved first, in a partizan game
 * @property {number} player the one to move
 * @property {{player: number, name: string, note?: string}[]} turns
 * @property {Option[]} options
 * @property {boolean} listed false if there are too many moves to list
 * @property {number} [option_count] that of all the moves, of which options may have only the first
 * @property {Points} [points] those that the moves have scored
 * @property {string} [hint]
 * @property {number} [hint_option]
 * @property {number} [winner] negative for a draw
 * @property {boolean} [repeated]
 * @property {Points} [scores] the points, and what the last position is worth
 * @property {Slip[]} [slips]
 * @property {string} [unreviewed]
 */

/** @param {Turn} turn */
export function isOver(turn) {
  return turn.winner !== undefined;
}

/**
 * Whether every move has its value. The best of only some of them would mislead.
 * @param {Turn} turn
 */
export function hasAllValues({ options, option_count: count }) {
  return options[0]?.value !== undefined && options.length === count;
}
