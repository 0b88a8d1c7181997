// The built-in games, and the dialog in which one is chosen.
import { call } from "./api.js";
import { byId, dialogById, make } from "./dom.js";
import { blank } from "./fields.js";

/** @typedef {import("./fields.js").Fields} Fields */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} rules in words
 * @property {string} source the rules in Python
 * @property {string} example a command: `grundy solve GAME POSITION`
 */

const wordsBeforePosition = 3;

/** @type {Game[]} */
let games = [];

/** @param {(fields: Fields) => void} choose is given the opening of the game whose card is clicked */
export async function startGallery(choose) {
  const answer = await call("games");
  games = answer.games;
  const dialog = dialogById("gallery");
  for (const game of games) {
    const description = make("span", { className: "note" }, game.rules);
    const card = make("button", { name: game.name }, make("strong", {}, game.name), description);
    card.onclick = () => {
      dialog.close();
      choose(openingOf(game));
    };
    byId("cards").append(card);
  }
  byId("open-gallery").onclick = () => dialog.showModal();
}

/** @param {string | undefined} name */
export function gameNamed(name) {
  return games.find((game) => game.name === name);
}

/** @param {string} source */
export function gameWithSource(source) {
  return games.find((game) => game.source === source);
}

/**
 * Gives the fields for a game at the position of its example.
 * @param {Game} game
 * @returns {Fields}
 */
export function openingOf(game) {
  const words = game.example.split(" ").slice(wordsBeforePosition);
  const position = words.filter((word) => !word.startsWith("--")).join(" ");
  return { ...blank, rules: game.source, position };
}
