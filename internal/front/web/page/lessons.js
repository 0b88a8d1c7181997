// What a search for a formula has learned, where it found none.
import { make } from "./dom.js";
import { numberGrid } from "./grid.js";

/** @typedef {{formula: string, exception_count: number, exceptions: unknown[][]}} NearMiss */
/** @typedef {{names: string[], rows: number[][], of_parts?: boolean}} Reduced each row has features, then a value */
/**
 * @typedef {object} Lessons
 * @property {string[]} [learned]
 * @property {Reduced} [reduced] a small table that says as much as the positions do
 * @property {NearMiss[]} [near]
 * @property {unknown[][]} [positions] the first that are lost, or drawn
 * @property {unknown[]} [sequence] the first values
 */

/**
 * @param {Lessons} found
 * @param {string} letter marks the positions that are sought, or is "" if a number is sought
 * @returns {import("./dom.js").Child[]}
 */
export function lessons({ learned = [], reduced, near = [], positions = [], sequence = [] }, letter) {
  const first = positions.length > 0 ? positions.map(pointText) : sequence.map(literalText);
  return [
    ...titledList("What was learned", learned.map((fact) => [fact])),
    ...(reduced ? reducedTable(reduced, reduced.of_parts ? "" : letter) : []),
    ...titledList("Nearly right", near.map(nearMiss)),
    first.length > 0 && make("h3", {}, positions.length > 0 ? "The first such positions" : "The first values"),
    first.length > 0 && make("pre", { className: "prose" }, first.join(", ")),
  ];
}

/**
 * @param {string} title
 * @param {import("./dom.js").Child[][]} items
 */
function titledList(title, items) {
  if (items.length === 0) return [];
  return [make("h3", {}, title), make("ul", { className: "lessons" }, ...items.map((item) => make("li", {}, ...item)))];
}

/** @param {NearMiss} miss */
function nearMiss({ formula, exception_count: count, exceptions }) {
  const more = count > exceptions.length ? ` and ${count - exceptions.length} more` : "";
  return [make("code", {}, formula), `, except at ${exceptions.map(pointText).join(", ")}${more}`];
}

/**
 * A table of more than two features is left to the report in full.
 * @param {Reduced} reduced
 * @param {string} letter
 */
function reducedTable({ names, rows, of_parts: ofParts }, letter) {
  if (names.length > 2 || rows.some((row) => row.length !== names.length + 1)) return [];
  const cells = rows.map((row) => {
    const point = row.slice(0, -1).map(String);
    const value = row[names.length];
    if (!letter) return { point, text: String(value), kind: "win" };
    return value ? { point, text: letter, kind: "loss" } : { point, text: "·", kind: "win" };
  });
  const axes = names.length === 2 ? `${names[0]} down, ${names[1]} across` : `${names[0]}, in rows of ten`;
  const title = `${ofParts ? "The value of a part" : "The answer"}, by ${axes}`;
  return [make("h3", {}, title), numberGrid(cells, title)];
}

/** @param {unknown[]} point */
function pointText(point) {
  return point.length === 1 ? literalText(point[0]) : literalText(point);
}

/**
 * @param {unknown} value
 * @returns {string}
 */
function literalText(value) {
  if (Array.isArray(value)) return `(${value.map(literalText).join(",\u00a0")})`;
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
