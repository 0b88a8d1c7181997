// A match against the machine. The page keeps the moves, and the server replays them.
//
// match-view.js shows the match, with match-status.js, match-moves.js and match-review.js. board.js is the board:
// board-drawing.js draws it, board-frame.js scrolls it, and board-clicks.js and board-keys.js follow the pointer and
// the keys.
import { NoAnswer, Refusal } from "./api.js";
import { stonesAcross } from "./board-frame.js";
import { isOver } from "./match-types.js";
import { showMatch } from "./match-view.js";
import { load, parseJSON, store } from "./storage.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {import("./match-types.js").Turn} Turn */
/**
 * @typedef {object} Match
 * @property {string} game the fields that it was started with
 * @property {string[]} moves
 * @property {boolean} showsValues
 * @property {boolean} [hint] one has been asked for
 * @property {Turn} [turn] the last answer
 */

/** The least time that the machine takes, in milliseconds, so that the move before it can be seen. */
const leastThinkingTime = 400;

/** The most stones in a line, where there is room. */
const wideAcross = 15;

const storageKey = "grundy-match";

/** The match in play. Each action of the user's replaces this object, which is how a late reply is seen to be stale. */
let match = storedMatch();

/** @returns {Match} */
function storedMatch() {
  const { game, moves, showsValues } = parseJSON(load("sessionStorage", storageKey)) ?? {};
  const isSound = typeof game === "string" && Array.isArray(moves) && moves.every((move) => typeof move === "string");
  if (!isSound) return { game: "", moves: [], showsValues: false };
  return { game, moves, showsValues: showsValues === true };
}

function storeMatch() {
  const { game, moves, showsValues } = match;
  store("sessionStorage", storageKey, JSON.stringify({ game, moves, showsValues }));
}

/**
 * Shows the match, and plays the machine's moves until the user is to move or the game is over.
 * A change to the game's fields starts a new match.
 * @param {Context} page
 */
export async function play(page) {
  const { rules, position, at, set, misere, first, lapse, turn: starter } = page.fields;
  const game = JSON.stringify([rules, position, at, set, misere, first, starter]);
  if (game !== match.game) match = { game, moves: [], showsValues: match.showsValues };
  const sent = { ...match };
  match = sent;
  const you = Number(first);
  const board = { you, across: stonesAcross(wideAcross) };
  /** @type {(more: object) => Promise<Turn>} */
  const ask = (more) => page.ask("play", { moves: sent.moves, board, values: sent.showsValues, ...more });
  const actions = () => actionsOf(page, sent, you, ask);
  /** @param {string} [failure] */
  const show = (failure) => {
    showMatch(page, { turn: sent.turn, you, showsValues: sent.showsValues, failure }, actions());
  };
  storeMatch();
  try {
    let turn = await ask({ hint: sent.hint });
    while (match === sent) {
      Object.assign(sent, { turn, moves: turn.moves });
      storeMatch();
      show();
      if (isOver(turn) || turn.player === you) return;
      const pause = new Promise((resolve) => setTimeout(resolve, leastThinkingTime));
      [turn] = await Promise.all([ask({ reply: true, lapse: Number(lapse) }), pause]);
    }
  } catch (error) {
    // A fault in the fields is shown as in any other view. Another try would not mend it.
    const isOfFields = error instanceof Refusal && !sent.turn && sent.moves.length === 0;
    if (isOfFields || !(error instanceof Refusal || error instanceof NoAnswer)) throw error;
    if (match === sent) show(error.message);
  }
}

/**
 * @param {Context} page
 * @param {Match} now
 * @param {number} you
 * @param {(more: object) => Promise<Turn>} ask
 * @returns {import("./match-view.js").Actions}
 */
function actionsOf(page, now, you, ask) {
  const moves = now.turn?.moves ?? [];
  const yourLast = now.turn?.turns.findLastIndex(({ player }) => player === you) ?? 0;
  /** @param {Partial<Match>} changes */
  const goOn = (changes) => {
    if (match.game !== now.game) return; // the fields have changed since this was shown
    match = { ...match, hint: false, ...changes };
    page.refresh();
  };
  return {
    play: (move) => goOn({ moves: [...moves, move] }),
    check: (move) => ask({ moves: [...moves, move], values: false }),
    hint: () => goOn({ moves, hint: true }),
    undo: () => goOn({ moves: moves.slice(0, yourLast) }),
    restart: () => goOn({ moves: [] }),
    changeSides: () => page.change({ turn: now.turn?.first === "left" ? "right" : "left" }),
    retry: () => goOn({ hint: now.hint }),
    showValues: (showsValues) => goOn({ showsValues, hint: now.hint }),
  };
}
