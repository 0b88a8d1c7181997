// Small parts that several views show.
import { make, outcomeTag } from "./dom.js";

/** @typedef {import("./dom.js").Child} Child */

const copiedMilliseconds = 1500;

/** @param {...Child} words */
export function note(...words) {
  return make("p", { className: "note" }, ...words);
}

/**
 * Shows sentences that ask for care, such as how typed words were read.
 * @param {string[] | undefined} sentences
 */
export function cautions(sentences = []) {
  return sentences.map((sentence) => make("p", { className: "notice" }, sentence));
}

/**
 * Says what the colours of some positions mean.
 * @param {{outcome?: string}[]} positions
 * @returns {Child[]}
 */
export function outcomeKey(positions) {
  const drawn = positions.some(({ outcome }) => outcome === "draw") && outcomeTag("draw", "drawn");
  return [outcomeTag("loss", "lost"), " ", outcomeTag("win", "won"), " ", drawn, " for the player to move. "];
}

/**
 * Lists names with their values, but for those that have none.
 * @param {Record<string, string | number | false | undefined>} values
 */
export function facts(values) {
  const known = Object.entries(values).filter(([, value]) => value !== undefined && value !== false && value !== "");
  const items = known.map(([name, value]) => make("div", {}, make("dt", {}, name), make("dd", {}, String(value))));
  return known.length > 0 && make("dl", { className: "facts" }, ...items);
}

/**
 * Shows text whose lines must not be broken. It may scroll, so the keyboard must be able to reach it.
 * @param {string} text
 */
export function fixedLines(text) {
  return make("pre", { tabIndex: 0 }, text);
}

/**
 * Shows SVG from the server. As an image it can run nothing, whatever text it holds.
 * @param {string | undefined} svg
 * @param {string} alt
 */
export function plotImage(svg, alt) {
  if (!svg) return undefined;
  const image = make("img", { className: "plot", src: `data:image/svg+xml,${encodeURIComponent(svg)}`, alt });
  return make("div", { className: "plot-frame", tabIndex: 0 }, image);
}

/**
 * Copies a text, and has a button say so for a moment.
 * @param {string} text
 * @param {HTMLElement} button
 * @returns {Promise<boolean>} false if the browser keeps its clipboard from the page
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return false;
  }
  const label = (button.dataset.label ??= button.textContent ?? "");
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = label), copiedMilliseconds);
  return true;
}

/**
 * Shows source code, under a button that copies it.
 * @param {string} source
 * @param {...Child} beside what else stands in the button's row
 */
export function copyableCode(source, ...beside) {
  const code = fixedLines(source);
  code.className = "source";
  const button = make("button", { name: "copy" }, "Copy");
  button.onclick = async () => {
    if (await copy(source, button)) return;
    getSelection()?.selectAllChildren(code);
    button.textContent = "Selected: now copy it";
  };
  const row = make("div", { className: "row" }, make("div", { className: "grow" }, ...beside), button);
  return make("div", {}, row, code);
}
