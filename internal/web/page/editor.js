// The rule editor: a transparent textarea over its own text, coloured and numbered.
import { byId, make } from "./dom.js";

const tokens = /(#.*)|("""[^]*?(?:"""|$)|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|\b(and|assert|break|continue|def|elif|else|False|for|from|if|import|in|is|lambda|None|not|or|pass|return|True|while|yield)\b|\b(\d[\d_]*)\b|\w+|[^]/g;
const classes = ["comment", "string", "keyword", "number"];
const area = byId("rules");
const lines = byId("lines");

/** Redraws the text. */
export function paint() {
  const rows = [make("div", {})];
  for (const [text, ...groups] of area.value.matchAll(tokens)) {
    const className = classes[groups.findIndex(Boolean)];
    text.split("\n").forEach((piece, i) => {
      if (i > 0) rows.push(make("div", {}));
      rows[rows.length - 1].append(className ? make("span", { className }, piece) : piece);
    });
  }
  lines.replaceChildren(...rows);
  lines.scrollTo(area.scrollLeft, area.scrollTop);
}

/** @param {number} [line] the one to mark as faulty, from 1 */
export function mark(line) {
  [...lines.children].forEach((row, i) => row.classList.toggle("faulty", i + 1 === line));
}

let leaving = false;
area.addEventListener("input", paint);
area.addEventListener("scroll", () => lines.scrollTo(area.scrollLeft, area.scrollTop));
area.addEventListener("keydown", (event) => {
  const line = area.value.slice(0, area.selectionStart ?? 0).split("\n").pop() ?? "";
  const indent = line.replace(/\S.*/, "") + (line.trimEnd().endsWith(":") ? "    " : "");
  const typed = event.key === "Enter" ? `\n${indent}` : event.key === "Tab" && !leaving && !event.shiftKey && "    ";
  leaving = event.key === "Escape";
  if (typed) {
    event.preventDefault();
    document.execCommand("insertText", false, typed); // the one way that keeps undo
  }
});
