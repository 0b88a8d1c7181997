// The Graph view: the positions near this one, and the moves between them. A click walks to a position.
import { followArrowKeys } from "./arrow-keys.js";
import { draw, make } from "./dom.js";
import { curve, layOut, nodeHeight } from "./graph-layout.js";
import { cautions, note, outcomeKey } from "./parts.js";

/** @typedef {import("./views.js").Context} Context */
/** @typedef {import("./graph-layout.js").Layout} Layout */
/**
 * @typedef {object} Position
 * @property {string} text
 * @property {string} [readable] a better form of the text
 * @property {string} [line] the moves that lead to it, which stand for a text that is a code
 * @property {string} verdict
 * @property {string} outcome
 * @property {number | string} [grundy]
 * @property {number | string} [score]
 * @property {string} [turn]
 * @property {boolean} cut it has moves that are left out
 * @property {{node: number, label: string, best: boolean}[] | null} moves
 */

const longestName = 22;

/** @param {Context} page */
export async function graph(page) {
  /** @type {{nodes: Position[], rows: number[][], coded?: boolean, doubts?: string[]}} */
  const { nodes, rows, coded, doubts } = await page.ask("graph");
  if (coded) addLines(nodes);
  const layout = layOut(rows, nodes.flatMap(linesOf));
  const arrows = nodes.map((node, index) => arrowsFrom(node, index, layout));
  const boxes = nodes.map((node, index) => nodeBox(node, index, layout));
  const viewBox = `0 0 ${layout.width} ${layout.height}`;
  const svg = draw("svg", { class: "graph", viewBox, role: "group", "aria-label": "The game's graph" });
  svg.append(arrowTip("tip"), arrowTip("best-tip"), ...arrows, ...boxes);
  svg.style.setProperty("--width", `${layout.width}px`);
  for (const [index, box] of boxes.entries()) {
    const { text, readable = text, turn, line } = nodes[index];
    box.onclick = () => index > 0 && page.walk(readable, turn, line);
    box.onpointerenter = box.onfocus = () => arrows[index].classList.add("lit");
    box.onpointerleave = box.onblur = () => arrows[index].classList.remove("lit");
  }
  followArrowKeys(svg, rows.map((row) => row.map((index) => boxes[index])));
  const frame = make("div", { className: "graph-frame" }, svg);
  const heading = make("h2", {}, nodes.length === 1 ? "1 position" : `${nodes.length} positions`);
  page.show(heading, ...cautions(doubts), legend(nodes), frame);
  frame.scrollLeft = (frame.scrollWidth - frame.clientWidth) / 2;
}

/**
 * Gives each position the labels of the first moves that reach it. The nodes come in the order of a search.
 * @param {Position[]} nodes
 */
function addLines(nodes) {
  nodes[0].line = "here";
  for (const [index, { moves, line }] of nodes.entries()) {
    for (const { node, label } of moves ?? []) {
      if (label && line) nodes[node].line ??= index === 0 ? label : `${line}, ${label}`;
    }
  }
}

/** @param {Position} node */
function nameOf({ text, readable, line }) {
  if (line && !readable) return line.length > longestName ? `…${line.slice(1 - longestName)}` : line;
  const name = readable ?? text;
  return name.length > longestName ? `${name.slice(0, longestName - 1)}…` : name;
}

/** @param {Position[]} nodes */
function legend(nodes) {
  const best = nodes[0].score === undefined ? "winning" : "best";
  const dashes = nodes.some((node) => node.cut) && "A dashed position has more moves. ";
  return note(...outcomeKey(nodes), `Thick arrows are ${best} moves. `, dashes, "Click a position.");
}

/**
 * Gives the two lines of text in a position's box.
 * @param {Position} node
 */
function linesOf(node) {
  const { outcome, grundy, score, turn } = node;
  const name = nameOf(node);
  if (score !== undefined) return [name, `score ${score}`];
  if (turn) return [name, `${outcome} for ${turn}`];
  return [name, grundy ? `Grundy ${grundy}` : outcome];
}

/**
 * @param {Position} node
 * @param {number} index
 * @param {Layout} layout
 */
function nodeBox(node, index, { middles, nodeWidth }) {
  const [name, value] = linesOf(node);
  const { x, y } = middles[index];
  const classes = ["node", node.outcome, node.cut && "cut", index === 0 && "here"].filter(Boolean).join(" ");
  return draw(
    "g",
    { class: classes, transform: `translate(${x} ${y})`, role: "button", tabindex: -1 },
    draw("title", {}, `${node.readable ?? node.line ?? node.text}: the player to move ${node.verdict}`),
    draw("rect", { x: -nodeWidth / 2, y: -nodeHeight / 2, width: nodeWidth, height: nodeHeight, rx: 8 }),
    draw("text", { class: "name", y: -2 }, name),
    draw("text", { y: 13 }, value),
  );
}

/**
 * @param {Position} node
 * @param {number} index
 * @param {Layout} layout
 */
function arrowsFrom({ moves }, index, layout) {
  const paths = (moves ?? []).map(({ node, label, best }) =>
    draw("path", { d: curve(layout, index, node), class: best ? "best" : "" }, draw("title", {}, label)),
  );
  return draw("g", { class: "arrows", "aria-hidden": "true" }, ...paths);
}

/** @param {string} id */
function arrowTip(id) {
  const size = { markerUnits: "userSpaceOnUse", markerWidth: 10, markerHeight: 10 };
  const shape = draw("path", { d: "M0 0L8 4L0 8z" });
  return draw("marker", { id, viewBox: "0 0 8 8", refX: 6, refY: 4, orient: "auto", ...size }, shape);
}
