// Puts the parts of a match on the page, keeps the focus where it was, and tells a screen reader what has changed.
import { announce } from "./announcer.js";
import { PlayableBoard } from "./board.js";
import { make } from "./dom.js";
import { leftOut, madeText, moveField, moveList, movesMade } from "./match-moves.js";
import { review } from "./match-review.js";
import { scoreText, sideCards, statusText, valuesKey } from "./match-status.js";
import { hasAllValues, isOver } from "./match-types.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {import("./match-types.js").Turn} Turn */
/**
 * What the user can do to a match.
 * @typedef {object} Actions
 * @property {(move: string) => void} play
 * @property {(move: string) => Promise<unknown>} check fails for a move that is not legal
 * @property {() => void} hint
 * @property {() => void} undo
 * @property {() => void} restart
 * @property {() => void} changeSides starts a partizan game again, with the other side moving first
 * @property {() => void} retry
 * @property {(shown: boolean) => void} showValues
 */
/**
 * @typedef {object} Standing
 * @property {Turn} [turn] the last answer, if there has been one
 * @property {number} you
 * @property {boolean} showsValues
 * @property {string} [failure] why the last request has no answer
 */

/** The ids of the folded parts that the user has opened. */
const opened = new Set();

/**
 * @param {Context} page
 * @param {Standing} standing
 * @param {Actions} actions
 */
export function showMatch(page, standing, actions) {
  const { turn, you, failure } = standing;
  const focused = document.activeElement?.closest("#match") ? document.activeElement : undefined;
  const isYourMove = turn !== undefined && !failure && !isOver(turn) && turn.player === you;
  const board = turn?.board && new PlayableBoard(turn.board, {
    ways: (isYourMove && turn.board.ways) || [],
    values: hasAllValues(turn) ? turn.options.map(({ value }) => value) : [],
    hinted: turn.hint_option,
    play: actions.play,
  });
  const status = failure || !turn ? "The game is held up" : statusText(turn, you);
  // The announcer says what matters of a change, so the view itself is not read out again.
  const element = make(
    "div",
    { id: "match", ariaLive: "off" },
    make("div", { id: "standing" }, make("h2", { id: "status", tabIndex: -1 }, status), turn && lastMove(turn, you)),
    failure && failurePanel(failure, actions),
    turn && sideCards(turn, you),
    isYourMove && !turn.board?.ways && leftOut(turn),
    board?.element,
    turn && picture(turn),
    ...(turn ? remarks(turn, standing, isYourMove) : []),
    controls(standing, isYourMove, actions),
    ...(turn ? details(turn, you, isYourMove, actions) : []),
  );
  element.onkeydown = ({ key, target, ctrlKey, metaKey, altKey }) => {
    const isShortcut = key.toLowerCase() === "h" && !ctrlKey && !metaKey && !altKey;
    if (isShortcut && isYourMove && !(target instanceof HTMLInputElement)) actions.hint();
  };
  page.show(element);
  if (!element.isConnected) return; // a later request has taken over
  board?.reveal();
  if (focused) restoreFocus(element, focused.id, board);
  announce(turn && !failure ? news(turn, you) : "");
}

/**
 * Focuses the control that has some id or, if that has gone, the board.
 * @param {HTMLElement} element
 * @param {string} id
 * @param {PlayableBoard | undefined} board
 */
function restoreFocus(element, id, board) {
  const same = id && id !== "status" ? document.getElementById(id) : null;
  if (!same && board?.focus()) return;
  (same ?? element.querySelector("h2"))?.focus({ preventScroll: true });
}

/**
 * @param {Turn} turn
 * @param {number} you
 */
function news(turn, you) {
  if (turn.hint) return turn.hint;
  const last = turn.turns.at(-1);
  return [last && `${madeText(last, you)}.`, scoreText(turn, you), statusText(turn, you)].filter(Boolean).join(" ");
}

/**
 * @param {Turn} turn
 * @param {number} you
 */
function lastMove(turn, you) {
  const last = turn.turns.at(-1);
  return last && make("p", { id: "last-move" }, madeText(last, you));
}

/**
 * @param {string} failure
 * @param {Actions} actions
 */
function failurePanel(failure, actions) {
  const retry = make("button", { id: "retry", onclick: actions.retry }, "Try again");
  return make("div", { id: "failure", role: "alert" }, make("span", {}, failure), retry);
}

/**
 * Gives the rules' own picture, where the board may lack something, and the position itself where there is neither.
 * @param {Turn} turn
 */
function picture({ board, picture: shown, text }) {
  if (board && !(board.partial && shown)) return undefined;
  return make("pre", { id: "picture", tabIndex: 0 }, shown || text);
}

/**
 * @param {Turn} turn
 * @param {Standing} standing
 * @param {boolean} isYourMove
 */
function remarks(turn, { you, showsValues }, isYourMove) {
  const note = turn.turns.findLast(({ player }) => player === you)?.note;
  const score = scoreText(turn, you);
  return [
    score && make("p", { id: "score", className: isOver(turn) ? "final" : "note" }, score),
    note && make("p", { className: "advice" }, note),
    turn.hint && make("p", { id: "advice", className: "advice" }, turn.hint),
    showsValues && isYourMove && valuesKey(turn),
  ];
}

/**
 * A button that cannot be used for now is only marked so, since a disabled one would lose the focus.
 * @param {string} id
 * @param {string} text
 * @param {boolean} isUsable
 * @param {() => void} act
 */
function control(id, text, isUsable, act) {
  return make("button", { id, ariaDisabled: String(!isUsable), onclick: isUsable ? act : null }, text);
}

/**
 * @param {Standing} standing
 * @param {boolean} isYourMove
 * @param {Actions} actions
 */
function controls({ turn, you, showsValues }, isYourMove, actions) {
  const hint = control("hint", "Hint", isYourMove, actions.hint);
  hint.ariaKeyShortcuts = "H";
  const hasMoved = turn?.turns.some(({ player }) => player === you) ?? false;
  const values = make("input", { id: "values", type: "checkbox", role: "switch", checked: showsValues });
  values.onchange = () => actions.showValues(values.checked);
  const field = moveField(actions.check, actions.play);
  field.readOnly = !isYourMove;
  return make(
    "div",
    { id: "controls" },
    hint,
    control("undo", "Undo", hasMoved, actions.undo),
    control("restart", "New game", true, actions.restart),
    turn?.first && control("change-sides", "Change sides", true, actions.changeSides),
    make("label", { className: "tick" }, values, "Show values"),
    field,
  );
}

/**
 * @param {string} id
 * @param {string} title
 * @param {HTMLElement} content
 */
function folded(id, title, content) {
  const element = make("details", { open: opened.has(id) }, make("summary", { id }, title), content);
  element.ontoggle = () => (element.open ? opened.add(id) : opened.delete(id));
  return element;
}

/**
 * @param {Turn} turn
 * @param {number} you
 * @param {boolean} isYourMove
 * @param {Actions} actions
 */
function details(turn, you, isYourMove, actions) {
  const list = isYourMove && turn.options.length > 0 && moveList(turn, actions.play);
  return [
    isOver(turn) && review(turn, you),
    list && (turn.board?.ways ? folded("all-moves", "All moves", make("div", {}, leftOut(turn), list)) : list),
    turn.rules && make("p", { id: "rules-in-words", className: "note" }, turn.rules),
    movesMade(turn, you),
  ];
}
