// The rule editor: a transparent textarea over a copy of its text that is coloured and numbered.
import { byId, make } from "./dom.js";

const keywords = [
  "and", "assert", "break", "continue", "def", "elif", "else", "False", "for", "from", "if", "import",
  "in", "is", "lambda", "None", "not", "or", "pass", "return", "True", "while", "yield",
];

// Each group's name is the class that colours it.
const tokenPatterns = [
  /(?<comment>#.*)/.source,
  /(?<string>"""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')/.source,
  String.raw`\b(?<keyword>${keywords.join("|")})\b`,
  /\b(?<number>\d[\d_]*)\b/.source,
  /\w+|[^]/.source,
];
const token = new RegExp(tokenPatterns.join("|"), "g");
const oneIndent = "    ";

const area = byId("rules");
const lines = byId("lines");

/** Whether the last key was Escape, after which Tab leaves the editor. */
let escaped = false;

/** Redraws the coloured text. */
export function paint() {
  let row = make("div", {});
  const rows = [row];
  for (const match of area.value.matchAll(token)) {
    const groups = match.groups ?? {};
    const className = Object.keys(groups).find((name) => groups[name]);
    for (const [index, piece] of match[0].split("\n").entries()) {
      if (index > 0) {
        row = make("div", {});
        rows.push(row);
      }
      row.append(className ? make("span", { className }, piece) : piece);
    }
  }
  lines.replaceChildren(...rows);
  followScroll();
}

/** @param {number} [line] the one to mark as faulty, from 1; without it, none is */
export function mark(line) {
  for (const [index, row] of [...lines.children].entries()) {
    row.classList.toggle("faulty", index + 1 === line);
  }
}

function followScroll() {
  lines.scrollTo(area.scrollLeft, area.scrollTop);
}

/** Gives the indent for a new line at the caret. */
function nextIndent() {
  const before = area.value.slice(0, area.selectionStart ?? 0);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const indent = line.replace(/\S.*/, "");
  return line.trimEnd().endsWith(":") ? indent + oneIndent : indent;
}

/**
 * Gives what a key types, or "" if that is left to the browser.
 * @param {KeyboardEvent} event
 */
function textOfKey(event) {
  if (event.key === "Enter") return `\n${nextIndent()}`;
  if (event.key === "Tab" && !escaped && !event.shiftKey) return oneIndent;
  return "";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const text = textOfKey(event);
  escaped = event.key === "Escape";
  if (!text) return;
  event.preventDefault();
  document.execCommand("insertText", false, text); // deprecated, but the one way that keeps undo
}

export function startEditor() {
  area.addEventListener("input", paint);
  area.addEventListener("scroll", followScroll);
  area.addEventListener("keydown", onKey);
}
