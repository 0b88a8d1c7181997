// Who is who in a match, and how it stands.
import { drawOutcome, drawSide } from "./board-drawing.js";
import { make } from "./dom.js";
import { hasAllValues, isOver } from "./match-types.js";

/** @typedef {import("./match-types.js").Turn} Turn */

/**
 * @param {Turn} turn
 * @param {number} you
 */
export function statusText(turn, you) {
  if (turn.winner === undefined) return turn.player === you ? "Your move" : "The machine is thinking…";
  const why = turn.repeated ? ": the position has occurred three times" : "";
  if (turn.winner < 0) return turn.repeated ? `A draw by repetition${why}` : "A draw";
  return (turn.winner === you ? "You win" : "The machine wins") + why;
}

/**
 * Gives a card for each player. Yours is always the first. That of the player to move is marked, or the winner's.
 * @param {Turn} turn
 * @param {number} you
 */
export function sideCards(turn, you) {
  const points = turn.scores ?? turn.points;
  const hasColours = turn.sides.some(({ name }) => name) || turn.board?.cells.some(({ owner }) => owner);
  /** @param {number} player */
  const card = (player) => {
    const side = turn.sides[player];
    const who = player === you ? "You" : "Machine";
    const order = player === 0 ? "first" : "second";
    const title = make("strong", {}, side.name ? `${who}: ${side.name}` : who);
    const goal = side.goal ? `To win, ${side.goal}.` : `Moving ${order}.`;
    const element = make(
      "div",
      { className: `side side-${hasColours ? side.number : 0}` },
      hasColours && drawSide(side),
      make("div", {}, title, make("span", { className: "goal" }, goal)),
      points && make("span", { className: "points" }, String(points[player])),
    );
    element.classList.toggle("marked", player === (isOver(turn) ? turn.winner : turn.player));
    return element;
  };
  return make("div", { id: "sides" }, card(you), card(1 - you));
}

/**
 * Gives "" for a game that has no points.
 * @param {Turn} turn
 * @param {number} you
 */
export function scoreText(turn, you) {
  const points = turn.scores ?? turn.points;
  if (!points) return "";
  const text = `${turn.scores ? "Final score" : "Points"}: you ${points[you]}, the machine ${points[1 - you]}`;
  const lastPositionCounts = String(points) !== String(turn.points);
  return lastPositionCounts ? `${text}, counting the last position.` : `${text}.`;
}

/**
 * Explains the values on the board, or why there are none.
 * @param {Turn} turn
 */
export function valuesKey(turn) {
  const value = turn.options[0]?.value;
  if (!value) return make("p", { id: "key", className: "note" }, "The values could not be found in a few seconds.");
  if (!hasAllValues(turn)) return make("p", { id: "key", className: "note" }, "Only the listed moves have values.");
  const margins = value.score !== undefined && " Its number is your lead at the end.";
  const verbs = /** @type {const} */ ([["win", "wins,"], ["draw", "draws,"], ["loss", "loses."]]);
  const shapes = verbs.map(([outcome, verb]) => make("span", { className: "worth" }, drawOutcome(outcome), verb));
  return make("p", { id: "key", className: "note" }, "With best play:", ...shapes, margins);
}
