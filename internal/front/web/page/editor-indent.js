// Python's indentation: what a new line starts with, and how lines are shifted.

/** @typedef {import("./editor-history.js").Snapshot} Snapshot */

export const oneIndent = "    ";
const firstIndent = new RegExp(`^(\t| {1,${oneIndent.length}})`);

/**
 * Gives the indent for a new line at the caret.
 * @param {Snapshot} now
 */
export function nextIndent({ text, start }) {
  const line = text.slice(lineStart(text, start), start);
  const indent = line.replace(/\S.*/, "");
  return line.trimEnd().endsWith(":") ? indent + oneIndent : indent;
}

/** @param {Snapshot} now */
export function indented(now) {
  return shifted(now, (line) => (line === "" ? line : oneIndent + line));
}

/** @param {Snapshot} now */
export function unindented(now) {
  return shifted(now, (line) => line.replace(firstIndent, ""));
}

/**
 * @param {string} text
 * @param {number} offset
 */
function lineStart(text, offset) {
  return text.slice(0, offset).lastIndexOf("\n") + 1;
}

/**
 * Changes the start of each line that the selection touches, and keeps the same text selected.
 * @param {Snapshot} now
 * @param {(line: string) => string} shift
 * @returns {Snapshot}
 */
function shifted({ text, start, end }, shift) {
  const from = lineStart(text, start);
  // A selection that ends at the very start of a line leaves that line alone.
  const last = end > start && text[end - 1] === "\n" ? end - 1 : end;
  const to = `${text}\n`.indexOf("\n", last);
  const lines = text.slice(from, to).split("\n");
  const block = lines.map(shift).join("\n");
  const firstGrowth = shift(lines[0]).length - lines[0].length;
  const newStart = start === from ? from : Math.max(from, start + firstGrowth);
  const newEnd = Math.max(newStart, end + block.length - (to - from));
  return { text: text.slice(0, from) + block + text.slice(to), start: newStart, end: newEnd };
}
