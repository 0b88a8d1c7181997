// The Table view: a grid and its plot for one or two ranges of ints, and otherwise a list.
import { count } from "./count.js";
import { make, outcomeTag } from "./dom.js";
import { numberGrid } from "./grid.js";
import { classMeanings } from "./partizan.js";
import { cautions, note, outcomeKey, plotImage } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/**
 * A row has an outcome or, in a table of partizan values, a class and the text of its cell.
 * @typedef {{point: string[], text: string, outcome?: string, class?: string, cell?: string}} RowParts
 */
/** @typedef {RowParts & Record<string, any>} Row */
/** @typedef {{axes: string[], ints: boolean, rows: Row[] | null, plot: string, doubts?: string[]}} Table */

const mostListed = 2000;

/** @type {Record<string, string>} */
const outcomeMarks = { win: "·", loss: "L", draw: "D" };

/** @type {Record<string, string>} the class that colours each outcome class of a partizan game */
const classKinds = { L: "left-wins", R: "right-wins", N: "plain", P: "loss" };

/** How much larger a grid is than fits, which lasts from one table to the next. */
let zoom = 1;

/** @param {Context} page */
export async function table(page) {
  if (page.fields.count !== "") {
    await count(page);
    return;
  }
  /** @type {Table} */
  const answer = await page.ask("table");
  const rows = answer.rows ?? [];
  if (rows.length === 0) {
    page.show(make("h2", {}, "No position is in these ranges"));
    return;
  }
  const measure = page.fields.of || usualMeasure(rows);
  const fitsGrid = answer.ints && answer.axes.length > 0 && answer.axes.length <= 2;
  const parts = fitsGrid ? gridParts(page, answer.axes, rows, measure) : listParts(page, answer.axes, rows, measure);
  page.show(...cautions(answer.doubts), ...parts, legend(rows, measure), plotImage(answer.plot, "A plot of the table"));
}

/** @param {Row[]} rows */
function usualMeasure([first]) {
  if (first.smith) return "grundy";
  return ["value", "score", "grundy"].find((name) => name in first) ?? "outcome";
}

/**
 * @param {Row[]} rows
 * @param {string} measure
 */
function legend(rows, measure) {
  const grundyName = rows.some((row) => row.smith) ? "Smith value" : "Grundy value";
  const name = measure === "grundy" ? grundyName : measure.replace("_", " ");
  const words = `Each shows its ${name}; click one to solve it.`;
  if (rows[0].class) {
    const tags = Object.entries(classKinds).flatMap(([letter, kind]) => [outcomeTag(kind, classMeanings[letter]), " "]);
    return note(...tags, words);
  }
  return note(...outcomeKey(rows), words);
}

/**
 * Gives a row's value, the class that colours it, and its winner in words.
 * @param {Row} row
 * @param {string} measure
 */
function lookOf(row, measure) {
  if (row.class) return { text: row.cell ?? "", kind: classKinds[row.class], words: classMeanings[row.class] };
  const outcome = row.outcome ?? "";
  const number = measure === "grundy" && row.smith ? row.smith.text : row[measure];
  return { text: measure === "outcome" ? outcomeMarks[outcome] : String(number ?? ""), kind: outcome, words: outcome };
}

/**
 * @param {Context} page
 * @param {string[]} axes
 * @param {Row[]} rows
 * @param {string} measure
 */
function listParts(page, axes, rows, measure) {
  const buttons = rows.slice(0, mostListed).map((row) => {
    const { text, kind, words } = lookOf(row, measure);
    const tag = outcomeTag(kind, measure === "outcome" ? words : `${words}, ${text}`);
    return make("button", { onclick: () => page.walk(row.text) }, row.point.join("  ") || row.text, tag);
  });
  const cut = rows.length > buttons.length && ` (the first ${buttons.length} of ${rows.length})`;
  return [make("h2", {}, axes.join(", ") || "One position", cut), make("div", { className: "moves long" }, ...buttons)];
}

/**
 * @param {Context} page
 * @param {string[]} axes
 * @param {Row[]} rows
 * @param {string} measure
 */
function gridParts(page, axes, rows, measure) {
  const cells = rows.map((row) => {
    const { text, kind, words } = lookOf(row, measure);
    const title = measure === "outcome" ? `${row.text}: ${words}` : `${row.text}: ${words}, ${text}`;
    return { point: row.point, text, kind, title, pick: () => page.walk(row.text) };
  });
  const title = axes.length > 1 ? `${axes[0]} down, ${axes[1]} across` : `${axes[0]}, in rows of ten`;
  const grid = numberGrid(cells, title);
  const heading = make("h2", { className: "grow" }, title);
  return [make("div", { className: "row tight" }, heading, zoomSlider(grid)), grid];
}

/** @param {HTMLElement} grid */
function zoomSlider(grid) {
  const slider = make("input", { id: "zoom", type: "range", min: "0.3", max: "2.5", step: "0.1", value: String(zoom) });
  const resize = () => {
    zoom = slider.valueAsNumber;
    grid.style.setProperty("--zoom", String(zoom));
  };
  slider.oninput = resize;
  resize();
  return make("label", { className: "tick" }, "Zoom", slider);
}
