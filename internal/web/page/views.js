// The views of a solved position, a table and a formula.
import { make, place } from "./dom.js";

/**
 * @typedef {object} Context
 * @property {(route: string, more?: object) => Promise<any>} ask sends the page's game and fields
 * @property {(position: string) => void} walk solves another position
 * @property {(...parts: (Node | false | undefined)[]) => void} show
 * @property {Record<string, string>} fields
 * @property {string} game the built-in game, if the rules are one's
 * @property {() => void} refresh
 */
/** @typedef {{point: string[], text: string, outcome: "win" | "loss" | "draw"} & Record<string, any>} Row */

/** @param {string} outcome @param {string} text */
const tag = (outcome, text) => make("span", { className: `tag ${outcome}` }, text);

/** @param {Context} page */
export async function solve(page) {
  const a = await page.ask("solve");
  /** @type {HTMLElement[]} */
  const moves = a.moves.map((/** @type {any} */ move, /** @type {number} */ i) => {
    const { text, verdict } = a.choices[i];
    const name = (move.label ? `${move.label}, to ${text}` : `to ${text}`) + (move.points ? `, scoring ${move.points}` : "");
    return make("button", { onclick: () => page.walk(text) }, make("span", {}, name), tag(move.outcome, verdict));
  });
  page.show(
    make("h2", { id: "verdict" }, "The player to move ", tag(a.outcome, a.verdict)),
    make("p", { className: "note" }, a.grundy !== undefined && `Grundy value ${a.grundy}. `, `Found by ${a.method}.`),
    a.picture && make("pre", {}, a.picture),
    make("h3", {}, moves.length ? "Moves, best first, with what each brings its maker. Click one to walk on." : "The game is over."),
    make("div", { className: "moves" }, ...moves),
    make("h3", {}, "Why"),
    make("pre", { className: "prose" }, a.explanation.join("\n")),
  );
}

let zoom = 28;

/** @param {Context} page */
export async function table(page) {
  /** @type {{axes: string[], ints: boolean, rows: Row[], plot: string}} */
  const { axes, ints, rows, plot } = await page.ask("table");
  const of = page.fields.of || ["score", "grundy", "outcome"].find((name) => name in rows[0]) || "outcome";
  /** @param {Row} row */
  const value = (row) => (of === "outcome" ? { win: "·", loss: "L", draw: "D" }[row.outcome] : String(row[of] ?? ""));
  const picture = plot !== "" && make("img", { src: `data:image/svg+xml,${encodeURIComponent(plot)}`, alt: "A plot of the table" });
  const legend = make("p", { className: "note" }, tag("loss", "lost"), " ", tag("win", "won"), " ", tag("draw", "drawn"), ` for the player to move. Each shows its ${of === "grundy" ? "Grundy value" : of}; click one to solve it.`);
  if (!ints || axes.length > 2) {
    const list = rows.slice(0, 2000).map((row) => make("button", { onclick: () => page.walk(row.text) }, row.point.join("  "), tag(row.outcome, of === "outcome" ? row.outcome : `${row.outcome}, ${value(row)}`)));
    page.show(legend, make("h3", {}, axes.join(", "), rows.length > list.length && ` (the first ${list.length} of ${rows.length})`), make("div", { className: "moves" }, ...list));
    return;
  }
  // A sequence is folded into rows of ten.
  const keys = rows.map(({ point: [first, second] }) => (second ? [BigInt(first), BigInt(second)] : [BigInt(first) - (((BigInt(first) % 10n) + 10n) % 10n), ((BigInt(first) % 10n) + 10n) % 10n]));
  const heads = [0, 1].map((side) => new Map([...new Set(keys.map((key) => key[side]))].sort((a, b) => Number(a - b)).map((key, i) => [key, i + 1])));
  const grid = make("div", { className: "cells" });
  heads.forEach((head, side) => head.forEach((i, key) => grid.append(place(make("span", {}, String(key)), side ? 0 : i, side ? i : 0))));
  /** @type {Map<string, HTMLElement>} */
  const cells = new Map();
  rows.forEach((row, i) => {
    const [down, across] = keys[i].map((key, side) => heads[side].get(key) ?? 0);
    const cell = make("button", { className: row.outcome, title: `${row.text}: ${row.outcome}`, tabIndex: i ? -1 : 0, onclick: () => page.walk(row.text) }, value(row));
    cell.onkeydown = (event) => {
      const next = cells.get({ ArrowUp: `${down - 1} ${across}`, ArrowDown: `${down + 1} ${across}`, ArrowLeft: `${down} ${across - 1}`, ArrowRight: `${down} ${across + 1}` }[event.key] ?? "");
      next?.focus();
      return !next;
    };
    cells.set(`${down} ${across}`, cell);
    grid.append(place(cell, down, across));
  });
  const slider = make("input", { type: "range", min: "6", max: "64", value: String(zoom) });
  slider.oninput = () => grid.style.setProperty("--cell", `${(zoom = slider.valueAsNumber)}px`);
  slider.dispatchEvent(new Event("input"));
  const heading = make("h3", { className: "grow" }, axes.length > 1 ? `${axes[0]} down, ${axes[1]} across` : `${axes[0]}, in rows of ten`);
  page.show(legend, make("div", { className: "row" }, heading, make("label", {}, "Zoom", slider)), make("div", { className: "scroll" }, grid), picture);
}

/** @param {Context} page */
export async function pattern(page) {
  if (page.fields.guess.trim()) {
    const v = await page.ask("check", { losing: page.fields.guess });
    page.show(make("h2", {}, "Your guess is ", tag(v.ok && !v.beyond ? "win" : "loss", v.beyond ? "wrong further on" : v.status)), make("pre", { className: "prose" }, v.text));
    return;
  }
  const report = await page.ask("pattern");
  const headings = { losing: "The player to move loses exactly when", drawn: "The game is a draw exactly when", grundy: "The Grundy value is", score: "The score is" };
  const parts = Object.entries(headings).filter(([subject]) => report[subject]?.code).flatMap(([subject, heading]) => {
    const f = report[subject];
    const evidence = f.status === "proved" ? ` wherever ${f.scope}` : ` on ${f.checked.toLocaleString("en")} positions, and ${f.beyond ? "fails beyond them" : "not proved"}`;
    return [make("h3", {}, heading), make("code", { className: "formula" }, f.formula ?? `an automaton of ${f.states} states accepts the position`), make("p", {}, tag(f.status === "proved" ? "win" : "draw", f.status), evidence)];
  });
  const python = Object.keys(headings).map((subject) => report[subject]?.code ?? "").join("\n");
  page.show(...parts, make("details", { open: !report.losing?.formula }, make("summary", {}, "In full"), make("pre", { className: "prose" }, report.text), make("pre", {}, python)));
}
