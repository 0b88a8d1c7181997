// The moves of a match as text: those that can be made, a field to type one in, and those that have been made.
import { drawOutcome } from "./board-drawing.js";
import { make } from "./dom.js";

/** @typedef {import("./match-types.js").Option} Option */
/** @typedef {import("./match-types.js").Turn} Turn */

/** How many moves are listed until more are asked for. */
const firstListed = 300;

/**
 * @param {string} name
 * @param {import("./match-types.js").Value | undefined} value
 * @param {() => void} onclick
 */
export function moveButton(name, value, onclick) {
  const worth = value && make("span", { className: "worth" }, drawOutcome(value.outcome), value.verdict);
  return make("button", { className: "move", onclick }, make("span", {}, name), worth);
}

/**
 * @param {Turn} turn
 * @param {(move: string) => void} play
 */
export function moveList(turn, play) {
  /** @param {Option} option */
  const button = ({ key, name, text, value, move }) => moveButton(`${key}. ${name ?? text}`, value, () => play(move));
  const list = make("div", { className: "moves" }, ...turn.options.slice(0, firstListed).map(button));
  const hidden = turn.options.length - firstListed;
  if (hidden <= 0) return list;
  const more = make("button", { id: "more" }, `Show ${hidden.toLocaleString("en")} more moves`);
  more.onclick = () => {
    list.replaceChildren(...turn.options.map(button));
    list.querySelectorAll("button")[firstListed].focus();
    more.remove();
  };
  return make("div", {}, list, more);
}

/**
 * Says which moves the server did not list.
 * @param {Turn} turn
 */
export function leftOut(turn) {
  const missing = (turn.option_count ?? 0) - turn.options.length;
  if (turn.listed && missing === 0) return undefined;
  const what = turn.listed
    ? `The list leaves out the last ${missing.toLocaleString("en")} of the moves.`
    : "There are too many moves to list.";
  const how = `Type a move's name, or "to" and the new position, which is now ${turn.text}.`;
  return make("p", { id: "left-out", className: "note prose" }, `${what} ${how}`);
}

/**
 * Gives the field for a typed move. The server tries the move first, so that a refused one stays there to be mended.
 * @param {(move: string) => Promise<unknown>} check
 * @param {(move: string) => void} play
 */
export function moveField(check, play) {
  const field = make("input", { id: "move", placeholder: "or type a move", ariaLabel: "Type a move" });
  const refused = make("p", { id: "refused", className: "note prose", role: "alert" });
  field.oninput = () => refused.remove();
  field.onkeydown = async ({ key }) => {
    if (key !== "Enter" || !field.value.trim()) return;
    try {
      await check(field.value);
    } catch (error) {
      refused.textContent = error instanceof Error ? error.message : String(error);
      field.parentElement?.after(refused);
      return;
    }
    play(field.value);
  };
  return field;
}

/**
 * Words a move that has been made.
 * @param {Turn["turns"][number]} made
 * @param {number} you
 */
export function madeText({ player, name }, you) {
  return `${player === you ? "You" : "Machine"}: ${name}`;
}

/**
 * @param {Turn} turn
 * @param {number} you
 */
export function movesMade(turn, you) {
  const items = turn.turns.map((made) => make("li", {}, madeText(made, you)));
  return items.length > 0 && make("ol", { id: "made", className: "note", ariaLabel: "The moves so far" }, ...items);
}
