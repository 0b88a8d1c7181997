// Turns the page's fields into what the server takes.
import { gameWithSource } from "./gallery.js";

/** @typedef {import("./fields.js").Fields} Fields */

/**
 * Gives what every request of the present view holds. With no rules, the server takes the served game.
 * @param {Fields} fields
 */
export function requestOf(fields) {
  const builtIn = gameWithSource(fields.rules)?.name;
  const game = {
    ...(builtIn ? { game: builtIn } : { rules: fields.rules.trim() === "" ? "" : fields.rules }),
    set: assignments(fields.set),
    misere: fields.misere !== "",
  };
  const position = { position: fields.position, at: fields.at !== "" };
  const { turn, ranges, alphabet, where, of } = fields;
  switch (fields.tab) {
    case "solve":
    case "graph":
    case "play":
      return { ...game, ...position, turn };
    case "table":
    case "pattern":
    case "program":
      return { ...game, turn, ranges, len: assignments(fields.len), alphabet, where, of };
    default:
      return game;
  }
}

/**
 * Splits a text before each `name=`, so that a value may have spaces in it.
 * @param {string} text
 */
function assignments(text) {
  return text.split(/\s+(?=\w+=)/).filter((part) => part.trim());
}
