// Colours Python.
import { make } from "./dom.js";

const keywords = [
  "and", "as", "assert", "break", "class", "continue", "def", "elif", "else", "False", "for", "from", "if", "import",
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

/**
 * Gives an element for each line.
 * @param {string} source
 */
export function colouredLines(source) {
  let line = make("div", {});
  const lines = [line];
  for (const match of source.matchAll(token)) {
    const groups = match.groups ?? {};
    const className = Object.keys(groups).find((name) => groups[name]);
    for (const [index, piece] of match[0].split("\n").entries()) {
      if (index > 0) {
        line = make("div", {});
        lines.push(line);
      }
      line.append(className ? make("span", { className }, piece) : piece);
    }
  }
  return lines;
}
