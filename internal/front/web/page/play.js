// A match against the machine. The page keeps the moves, and the server replays them.
import { board } from "./boards.js";
import { make } from "./dom.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {import("./boards.js").Option} Option */
/** @typedef {import("./boards.js").Pick} Pick */
/** @typedef {(moves: string[], hint?: boolean) => void} SetMoves shows the match after some moves */
/** @typedef {[number | string, number | string]} Points of each player; a very large number is a string */
/**
 * The server's answer. The fields from winner on come at the end of the game.
 * @typedef {object} Turn
 * @property {string[]} moves all so far, as they are sent back
 * @property {any} position
 * @property {string} text the position, as it can be typed
 * @property {string} picture
 * @property {number} player the one to move
 * @property {{player: number, text: string, note?: string}[]} turns
 * @property {Option[]} options
 * @property {boolean} listed false if there are too many moves to list
 * @property {number} [option_count] that of all the moves, of which options may have only the first
 * @property {Points} [points] those that the moves have scored
 * @property {string} [hint]
 * @property {number} [winner] negative for a draw
 * @property {boolean} [repeated]
 * @property {Points} [scores] the points, and what the last position is worth
 * @property {string[]} [review]
 * @property {string} [unreviewed]
 */

/** How many moves are listed until more are asked for. */
const firstListed = 300;
/** The least time that the machine takes, in milliseconds, so that the move before it can be seen. */
const leastThinkingTime = 400;

/**
 * The match in play. Each action of the user's replaces this object, which is how a late reply is seen to be stale.
 * @type {{game: string, moves: string[], hint: boolean}}
 */
let match = { game: "", moves: [], hint: false };

/**
 * Shows the match, and plays the machine's moves until the user is to move or the game is over.
 * A change to the game's fields starts a new match.
 * @param {Context} page
 */
export async function play(page) {
  const { rules, position, at, set, misere, first, lapse } = page.fields;
  const game = JSON.stringify([rules, position, at, set, misere, first]);
  if (game !== match.game) match = { game, moves: [], hint: false };
  /** @type {SetMoves} */
  const setMoves = (moves, hint = false) => {
    match = { game, moves, hint };
    page.refresh();
  };
  const sent = match;
  /** @type {Turn} */
  let turn = await page.ask("play", { moves: sent.moves, hint: sent.hint });
  for (;;) {
    const machineMoves = !isOver(turn) && turn.player !== Number(first);
    draw(page, turn, machineMoves, setMoves);
    if (!machineMoves) return;
    const reply = page.ask("play", { moves: turn.moves, reply: true, lapse: Number(lapse) });
    const pause = new Promise((resolve) => setTimeout(resolve, leastThinkingTime));
    [turn] = await Promise.all([reply, pause]);
    if (match !== sent) return;
    sent.moves = turn.moves;
  }
}

/** @param {Turn} turn */
function isOver(turn) {
  return turn.winner !== undefined;
}

/**
 * @param {Context} page
 * @param {Turn} turn
 * @param {boolean} machineMoves
 * @param {SetMoves} setMoves
 */
function draw(page, turn, machineMoves, setMoves) {
  const you = Number(page.fields.first);
  const youMove = !machineMoves && !isOver(turn);
  const yourLast = turn.turns.findLastIndex(({ player }) => player === you);
  const note = turn.turns[yourLast]?.note;
  const played = turn.turns.map(({ player, text }) => make("li", {}, `${player === you ? "You" : "Machine"}: ${text}`));
  /** @type {Pick} */
  const pick = (index) => setMoves([...turn.moves, turn.options[index].move]);
  const askForHint = () => setMoves(turn.moves, true);
  const undo = () => setMoves(turn.moves.slice(0, yourLast));
  const controls = make(
    "div",
    { className: "row" },
    make("button", { id: "hint", disabled: !youMove, onclick: askForHint }, "Hint"),
    make("button", { id: "undo", disabled: yourLast < 0, onclick: undo }, "Undo"),
    make("button", { onclick: () => setMoves([]) }, "New game"),
    youMove && moveField(page, turn, setMoves),
  );
  page.show(
    make("h2", { id: "status" }, status(turn, you, machineMoves)),
    score(turn, you),
    make("div", { inert: !youMove }, ...position(page, turn, pick)),
    !isOver(turn) && leftOut(turn),
    note !== undefined && make("p", { className: "tag draw" }, note),
    turn.hint !== undefined && make("p", { className: "tag draw" }, turn.hint),
    controls,
    isOver(turn) && review(turn),
    make("ol", { className: "note" }, ...played),
  );
}

/**
 * @param {Turn} turn
 * @param {number} you
 * @param {boolean} machineMoves
 */
function status(turn, you, machineMoves) {
  if (turn.winner === undefined) return machineMoves ? "The machine is thinking…" : "Your move";
  const why = turn.repeated ? ": the position has occurred three times" : "";
  if (turn.winner < 0) return `A draw${why}`;
  return (turn.winner === you ? "You win" : "The machine wins") + why;
}

/**
 * @param {Turn} turn
 * @param {number} you
 */
function score(turn, you) {
  const points = turn.scores ?? turn.points;
  if (!points) return undefined;
  const text = `${turn.scores ? "Final score" : "Points"}: you ${points[you]}, the machine ${points[1 - you]}`;
  const lastPositionCounts = String(points) !== String(turn.points);
  return make("p", { id: "score" }, lastPositionCounts ? `${text}, counting the last position.` : `${text}.`);
}

/**
 * Gives the board or the picture, and the moves.
 * @param {Context} page
 * @param {Turn} turn
 * @param {Pick} pick
 */
function position(page, turn, pick) {
  // A board with some of its moves missing would show legal squares as illegal.
  const clickable = turn.options.length === turn.option_count ? board(page.game, turn, pick) : undefined;
  const shown = clickable ?? make("pre", {}, turn.picture || turn.text);
  if (isOver(turn)) return [shown];
  const list = moveList(turn, pick);
  return [shown, clickable ? make("details", {}, make("summary", {}, "All moves"), list) : list];
}

/**
 * @param {Turn} turn
 * @param {Pick} pick
 */
function moveList(turn, pick) {
  /**
   * @param {Option} option
   * @param {number} index
   */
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

/**
 * Says which moves the server did not list.
 * @param {Turn} turn
 */
function leftOut(turn) {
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
 * @param {Context} page
 * @param {Turn} turn
 * @param {SetMoves} setMoves
 */
function moveField(page, turn, setMoves) {
  const field = make("input", {
    id: "move",
    className: "grow",
    placeholder: "or type a move",
    ariaLabel: "Type a move",
  });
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
    setMoves(moves);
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
