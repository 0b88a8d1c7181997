// The Program view: a whole contest solution, made of the formula, in the language that the user picks.
import { make } from "./dom.js";
import { cautions, copyableCode, note } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {{language: string, source?: string, caveats?: string[], obstacle?: {error: string}}} Solution */

/** @type {Record<string, string>} */
const languageNames = { cpp: "C++", python: "Python", go: "Go" };

/** The language that was picked last. */
let picked = "cpp";

/** @param {Context} page */
export async function program(page) {
  const { input, words, answer, counted } = page.fields;
  /** @type {{programs: Solution[], doubts?: string[]}} */
  const { programs, doubts } = await page.ask("program", { input, words, answer, counted: counted !== "" });
  const shown = make("div", { id: "program" });
  const buttons = programs.map((solution) => {
    const onclick = () => {
      picked = solution.language;
      showPicked();
      buttons.find((button) => button.name === picked)?.focus();
    };
    return make("button", { name: solution.language, onclick }, languageNames[solution.language]);
  });
  const languages = make("div", { className: "choice", role: "group", ariaLabel: "Language" }, ...buttons);
  function showPicked() {
    for (const button of buttons) button.ariaPressed = String(button.name === picked);
    const { source, caveats, obstacle } = programs.find(({ language }) => language === picked) ?? programs[0];
    const parts = source ? [copyableCode(source, languages)] : [languages, note(obstacle?.error)];
    shown.replaceChildren(...parts, ...cautions(caveats));
  }
  showPicked();
  page.show(make("h2", {}, "A whole program, to hand to a judge"), ...cautions(doubts), shown);
}
