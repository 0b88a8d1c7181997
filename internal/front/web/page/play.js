// A match against the machine. The page keeps the moves, and the server replays them.
import { board } from "./boards.js";
import { make } from "./dom.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {(moves: string[], hint?: boolean) => void} Go */
/** @typedef {[number | string, number | string]} Points of each player; a very large number is a string */
/**
 * The server's answer. The fields from winner on come at the end of the game.
 * @typedef {object} Turn
 * @property {string[]} moves
 * @property {any} position
 * @property {string} text
 * @property {string} picture
 * @property {number} player
 * @property {{player: number, text: string, note?: string}[]} turns
 * @property {import("./boards.js").Option[]} options
 * @property {boolean} listed
 * @property {number} [option_count]
 * @property {Points} [points]
 * @property {string} [hint]
 * @property {number} [winner]
 * @property {boolean} [repeated]
 * @property {Points} [scores]
 * @property {string[]} [review]
 * @property {string} [unreviewed]
 */

/** How many moves are listed until more are asked for. */
const firstListed = 300;
/** The least time that the machine takes, in milliseconds, so that the move before it can be seen. */
const pause = 400;

/** @type {{game: string, moves: string[], hint: boolean}} */
let match = { game: "", moves: [], hint: false };

/** @param {Context} page */
export async function play(page) {
  const { rules, position, at, set, misere, first, lapse } = page.fields;
  const game = JSON.stringify([rules, position, at, set, misere, first]);
  if (game !== match.game) match = { game, moves: [], hint: false };
  /** @type {Go} */
  const go = (moves, hint = false) => {
    match = { game, moves, hint };
    page.refresh();
  };
  const sent = match;
  /** @type {Turn} */
  let turn = await page.ask("play", { moves: sent.moves, hint: sent.hint });
  for (;;) {
    const waits = turn.winner === undefined && turn.player !== Number(first);
    draw(page, turn, waits, go);
    if (!waits) return;
    const reply = page.ask("play", { moves: turn.moves, reply: true, lapse: Number(lapse) });
    [turn] = await Promise.all([reply, new Promise((resolve) => setTimeout(resolve, pause))]);
    if (match !== sent) return;
    sent.moves = turn.moves;
  }
}

/** @param {Context} page @param {Turn} turn @param {boolean} waits it is the machine's move @param {Go} go */
function draw(page, turn, waits, go) {
  const you = Number(page.fields.first);
  const over = turn.winner !== undefined;
  const yourLast = turn.turns.findLastIndex(({ player }) => player === you);
  const note = turn.turns[yourLast]?.note;
  const played = turn.turns.map(({ player, text }) => make("li", {}, `${player === you ? "You" : "Machine"}: ${text}`));
  /** @param {number} index */
  const pick = (index) => go([...turn.moves, turn.options[index].move]);
  page.show(
    make("h2", { id: "status" }, status(turn, you, waits)),
    score(turn, you),
    make("div", { inert: waits || over }, ...position(page, turn, pick)),
    !over && leftOut(turn),
    note !== undefined && make("p", { className: "tag draw" }, note),
    turn.hint !== undefined && make("p", { className: "tag draw" }, turn.hint),
    make("div", { className: "row" },
      make("button", { id: "hint", disabled: waits || over, onclick: () => go(turn.moves, true) }, "Hint"),
      make("button", { id: "undo", disabled: yourLast < 0, onclick: () => go(turn.moves.slice(0, yourLast)) }, "Undo"),
      make("button", { onclick: () => go([]) }, "New game"),
      !waits && !over && typedMove(page, turn, go)),
    over && review(turn),
    make("ol", { className: "note" }, ...played),
  );
}

/** @param {Turn} turn @param {number} you @param {boolean} waits */
function status(turn, you, waits) {
  if (turn.winner === undefined) return waits ? "The machine is thinking…" : "Your move";
  const why = turn.repeated ? ": the position has occurred three times" : "";
  if (turn.winner < 0) return `A draw${why}`;
  return (turn.winner === you ? "You win" : "The machine wins") + why;
}

/** @param {Turn} turn @param {number} you */
function score(turn, you) {
  const points = turn.scores ?? turn.points;
  if (!points) return undefined;
  const text = `${turn.scores ? "Final score" : "Points"}: you ${points[you]}, the machine ${points[1 - you]}`;
  const counted = String(points) === String(turn.points) ? "" : ", counting the last position";
  return make("p", { id: "score" }, `${text}${counted}.`);
}

/**
 * Gives the board or the picture, and the moves.
 * @param {Context} page @param {Turn} turn @param {(index: number) => void} pick
 */
function position(page, turn, pick) {
  // A board with some of its moves missing would show legal squares as illegal.
  const clickable = turn.options.length === turn.option_count ? board(page.game, turn, pick) : undefined;
  const shown = clickable ?? make("pre", {}, turn.picture || turn.text);
  if (turn.winner !== undefined) return [shown];
  const list = moveList(turn, pick);
  return [shown, clickable ? make("details", {}, make("summary", {}, "All moves"), list) : list];
}

/** @param {Turn} turn @param {(index: number) => void} pick */
function moveList(turn, pick) {
  /** @param {import("./boards.js").Option} option @param {number} index */
  const button = ({ key, text }, index) => make("button", { onclick: () => pick(index) }, `${key}. ${text}`);
  const list = make("div", { className: "moves" }, ...turn.options.slice(0, firstListed).map(button));
  const hidden = turn.options.length - firstListed;
  if (hidden <= 0) return list;
  const more = make("button", { id: "more" }, `Show ${hidden.toLocaleString("en")} more moves`);
  more.onclick = () => {
    list.replaceChildren(...turn.options.map(button));
    more.remove();
  };
  return make("div", {}, list, more);
}

/** Says which moves the server did not list. @param {Turn} turn */
function leftOut(turn) {
  const missing = (turn.option_count ?? 0) - turn.options.length;
  if (turn.listed && missing === 0) return undefined;
  const what = turn.listed
    ? `The list leaves out the last ${missing.toLocaleString("en")} of the moves.`
    : "There are too many moves to list.";
  const how = `Type a move's name, or "to" and the new position, which is now ${turn.text}.`;
  return make("p", { id: "left-out", className: "note prose" }, `${what} ${how}`);
}

/** @param {Context} page @param {Turn} turn @param {Go} go */
function typedMove(page, turn, go) {
  const field = make("input", { id: "move", className: "grow", placeholder: "or type a move", ariaLabel: "Type a move" });
  const refused = make("p", { id: "refused", className: "note prose", role: "alert" });
  field.oninput = () => refused.remove();
  field.onkeydown = async ({ key }) => {
    if (key !== "Enter" || !field.value.trim()) return;
    const moves = [...turn.moves, field.value];
    try {
      await page.ask("play", { moves });
    } catch (error) {
      refused.textContent = error instanceof Error ? error.message : String(error);
      field.parentElement?.after(refused);
      return;
    }
    go(moves);
  };
  return field;
}

/** @param {Turn} turn */
function review(turn) {
  const lines = [...(turn.review ?? [])];
  if (turn.unreviewed) lines.push(turn.unreviewed);
  if (lines.length === 0) lines.push("No move gave anything away.");
  return make("div", {}, make("h3", {}, "Where the game turned"), ...lines.map((line) => make("p", {}, line)));
}
