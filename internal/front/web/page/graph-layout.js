// Where a graph's boxes and arrows lie, in pixels. The server has put the positions in rows.

/**
 * @typedef {object} Layout
 * @property {number} width
 * @property {number} height
 * @property {number} nodeWidth all boxes have the same
 * @property {{x: number, y: number}[]} middles of each box
 */

export const nodeHeight = 40;
const letterWidth = 8.5;
const nodePadding = 10;
const nodeGap = 22;
const rowPitch = 76;

/** The room around the boxes, for the arrows that swing aside or turn back. */
const [sideRoom, endRoom] = [50, 18];

/**
 * @param {number[][]} rows the indices of the positions in each
 * @param {string[]} lines all that the boxes say
 * @returns {Layout}
 */
export function layOut(rows, lines) {
  const nodeWidth = Math.max(...lines.map((line) => line.length)) * letterWidth + nodePadding;
  const columnPitch = nodeWidth + nodeGap;
  const width = Math.max(...rows.map((row) => row.length)) * columnPitch + 2 * sideRoom;
  const height = (rows.length - 1) * rowPitch + nodeHeight + 2 * endRoom;
  /** @type {Layout["middles"]} */
  const middles = [];
  for (const [down, row] of rows.entries()) {
    for (const [across, index] of row.entries()) {
      const x = width / 2 + (across - (row.length - 1) / 2) * columnPitch;
      middles[index] = { x, y: endRoom + nodeHeight / 2 + down * rowPitch };
    }
  }
  return { width, height, nodeWidth, middles };
}

/**
 * Gives the path of a move. One that goes to the next row joins the bottom of a box to the top of the other.
 * Any other joins their sides, and swings out to pass the boxes between them.
 * @param {Layout} layout
 * @param {number} from
 * @param {number} to
 */
export function curve({ middles, nodeWidth, width }, from, to) {
  const [start, end] = [middles[from], middles[to]];
  const rowsDown = (end.y - start.y) / rowPitch;
  const halfHeight = nodeHeight / 2;
  if (rowsDown === 1) {
    const lean = Math.max(-nodeWidth / 3, Math.min(nodeWidth / 3, (end.x - start.x) / 6)); // keeps the tips apart
    return `M${start.x + lean} ${start.y + halfHeight}L${end.x - lean} ${end.y - halfHeight}`;
  }
  if (rowsDown === 0) {
    const side = end.x >= start.x ? 1 : -1; // a move to the right passes below the row, and one back passes above
    const [y, bend] = [start.y + side * halfHeight, start.y + side * (halfHeight + endRoom)];
    const [startX, endX] = [start.x - nodeWidth / 6, end.x + nodeWidth / 6];
    return `M${startX} ${y}C${startX} ${bend} ${endX} ${bend} ${endX} ${y}`;
  }
  const offCentre = Math.sign(Math.round(start.x + end.x - width));
  const side = offCentre || (rowsDown > 0 && rowsDown % 2 === 0 ? 1 : -1);
  const swing = side * Math.min(sideRoom, nodeGap + nodePadding * Math.abs(rowsDown));
  const [startX, endX] = [start.x + (side * nodeWidth) / 2, end.x + (side * nodeWidth) / 2];
  const pull = Math.sign(rowsDown) * halfHeight;
  return `M${startX} ${start.y}C${startX + swing} ${start.y + pull} ${endX + swing} ${end.y - pull} ${endX} ${end.y}`;
}
