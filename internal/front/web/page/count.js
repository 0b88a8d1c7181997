// The Table view when it only counts: how many of the positions have each outcome.
import { make, outcomeTag } from "./dom.js";
import { cautions, note } from "./parts.js";

/** @typedef {Record<"win" | "loss" | "draw", number | string>} Counts a very large number is a string */

/** @param {import("./views.js").Context} page */
export async function count(page) {
  /** @type {{count: Counts, method: string, doubts?: string[]}} */
  const { count: counts, method, doubts } = await page.ask("count");
  const [won, lost, drawn] = [counts.win, counts.loss, counts.draw].map(BigInt);
  page.show(
    make("h2", {}, "The positions, by outcome"),
    ...cautions(doubts),
    make(
      "dl",
      { id: "counts" },
      ...line(outcomeTag("win", "won"), won),
      ...line(outcomeTag("loss", "lost"), lost),
      ...line(outcomeTag("draw", "drawn"), drawn),
      ...line("in all", won + lost + drawn),
    ),
    note("The outcomes are those of the player to move. ", method && `Found by ${method}.`),
  );
}

/**
 * @param {Node | string} name
 * @param {bigint} number
 */
function line(name, number) {
  return [make("dt", {}, name), make("dd", {}, number.toLocaleString("en"))];
}
