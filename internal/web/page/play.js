// A match against the machine. The page keeps the moves, and the server replays them.
import { board } from "./boards.js";
import { make } from "./dom.js";

/** @type {{game: string, moves: string[], hint: boolean}} */
let match = { game: "", moves: [], hint: false };

/** @param {import("./views.js").Context} page */
export async function play(page) {
  const { rules, position, at, set, misere, first, lapse } = page.fields;
  const game = JSON.stringify([rules, position, at, set, misere, first]);
  if (game !== match.game) match = { game, moves: [], hint: false };
  /** @param {string[]} moves @param {boolean} [hint] */
  const go = (moves, hint = false) => {
    match = { game, moves, hint };
    page.refresh();
  };
  const sent = match;
  const turn = await page.ask("play", { moves: sent.moves, hint: sent.hint });
  for (let now = turn; ; ) {
    const waits = now.winner === undefined && now.player !== Number(first);
    draw(page, now, waits, go);
    if (!waits) return;
    [now] = await Promise.all([page.ask("play", { moves: now.moves, reply: true, lapse: Number(lapse) }), new Promise((resolve) => setTimeout(resolve, 400))]);
    if (match !== sent) return;
    sent.moves = now.moves;
  }
}

/**
 * @param {import("./views.js").Context} page @param {any} turn @param {boolean} waits it is the machine's move
 * @param {(moves: string[], hint?: boolean) => void} go
 */
function draw(page, turn, waits, go) {
  const you = Number(page.fields.first);
  const over = turn.winner !== undefined;
  /** @type {{player: number, text: string}[]} */
  const turns = turn.turns;
  /** @type {import("./boards.js").Option[]} */
  const options = turn.options;
  /** @param {number} index */
  const pick = (index) => go([...turn.moves, String(index + 1)]);
  const clickable = board(page.game, turn, pick);
  const typed = make("input", { className: "grow", placeholder: "or type a move", ariaLabel: "Type a move" });
  typed.onchange = () => page.ask("play", { moves: [...turn.moves, typed.value] }).then(() => go([...turn.moves, typed.value]), (refusal) => {
    typed.setCustomValidity(refusal.message);
    typed.reportValidity();
  });
  const list = make("div", { className: "moves" }, ...options.slice(0, 300).map((option, i) => make("button", { onclick: () => pick(i) }, option.text)));
  const last = turns.findLastIndex(({ player }) => player === you);
  const status = !over ? (waits ? "The machine is thinking…" : "Your move") : turn.winner < 0 ? "A draw" : turn.winner === you ? "You win" : "The machine wins";
  page.show(
    make("h2", { id: "status" }, status),
    make("div", { inert: waits || over }, clickable ?? make("pre", {}, turn.picture || turn.text), !over && (clickable ? make("details", {}, make("summary", {}, "All moves"), list) : list)),
    turn.hint && make("p", { className: "tag draw" }, turn.hint),
    make("div", { className: "row" },
      make("button", { id: "hint", disabled: waits || over, onclick: () => go(turn.moves, true) }, "Hint"),
      make("button", { id: "undo", disabled: last < 0, onclick: () => go(turn.moves.slice(0, last)) }, "Undo"),
      make("button", { onclick: () => go([]) }, "New game"),
      !waits && !over && typed),
    over && make("div", {}, make("h3", {}, "Where the game turned"), ...(turn.review.length ? turn.review : ["No move gave anything away."]).map((/** @type {string} */ line) => make("p", {}, line))),
    make("ol", { className: "note" }, ...turns.map(({ player, text }) => make("li", {}, `${player === you ? "You" : "Machine"}: ${text}`))),
  );
}
