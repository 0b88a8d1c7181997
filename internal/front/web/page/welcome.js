// What stands in place of an answer while the page still lacks something that the user is about to give.
import { Refusal } from "./api.js";
import { byId, make } from "./dom.js";
import { changeFields, gameName, replaceFields, starterFields } from "./workspace.js";

/**
 * @param {string} heading
 * @param {import("./dom.js").Child[]} words
 * @param {Record<string, () => void>} choices each by the text of its button
 */
export function welcome(heading, words, choices) {
  const buttons = Object.entries(choices).map(([text, onclick]) => make("button", { onclick }, text));
  const parts = [make("h2", {}, heading), make("p", {}, ...words), make("div", { className: "row" }, ...buttons)];
  return make("div", { id: "welcome" }, ...parts);
}

export function welcomeToEmptyEditor() {
  const words = [
    "Write a function ",
    make("code", {}, "moves"),
    " that lists the positions one move away. Grundy solves the game as you type.",
  ];
  return welcome("Invent a game", words, {
    "Start from an example": () => replaceFields(starterFields),
    "Choose a built-in game": () => byId("open-gallery").click(),
  });
}

/**
 * Gives a welcome if an error only says that a field has yet to be filled.
 * @param {unknown} error
 */
export function welcomeInPlaceOf(error) {
  if (!(error instanceof Refusal)) return undefined;
  const { message, fix, option } = error.fault;
  if (message === "the position is missing") {
    return welcome(`Where does ${gameName()} start?`, [`In “Position”, ${fix}. Or see many positions at once.`], {
      "Type a position": () => byId("position").focus(),
      "See a table": () => changeFields({ tab: "table" }),
      "Find the formula": () => changeFields({ tab: "pattern" }),
    });
  }
  if (option === "turn" && byId("turn").value === "" && byId("turn").checkVisibility()) {
    return welcome("Who moves first?", ["In this game Left and Right have different moves."], {
      Left: () => changeFields({ turn: "left" }),
      Right: () => changeFields({ turn: "right" }),
    });
  }
  return undefined;
}
