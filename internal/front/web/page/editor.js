// The rule editor: a transparent textarea over a copy of its text that is coloured and numbered.
import { byId } from "./dom.js";
import { colouredLines } from "./editor-colours.js";
import { EditHistory } from "./editor-history.js";
import { indented, nextIndent, oneIndent, unindented } from "./editor-indent.js";

/** @typedef {import("./editor-history.js").Snapshot} Snapshot */

const area = byId("rules");
const lines = byId("lines");
const edits = new EditHistory();

/** What the editor held after the last edit, with the selection as it was when the next one began. */
let known = snapshot();

/** Whether the last key was Escape, after which Tab leaves the editor. */
let escaped = false;

export function startEditor() {
  area.addEventListener("beforeinput", beforeInput);
  area.addEventListener("input", (event) => noteEdit(runOf(event)));
  area.addEventListener("scroll", followScroll);
  area.addEventListener("keydown", onKey);
  area.addEventListener("blur", () => (escaped = false));
  byId("undo-edit").onclick = () => restore(edits.undo());
  byId("redo-edit").onclick = () => restore(edits.redo());
}

/**
 * Puts other text in the editor, as an edit that can be undone.
 * @param {string} text
 */
export function setRules(text) {
  const isFirst = area.value === "" && edits.done.length === 0;
  if (text !== area.value) {
    area.value = text;
    area.setSelectionRange(0, 0);
  }
  if (isFirst) known = snapshot();
  noteEdit();
}

/** @param {number} [line] the one to mark as faulty, from 1; without it, none is */
export function mark(line) {
  for (const [index, row] of [...lines.children].entries()) {
    row.classList.toggle("faulty", index + 1 === line);
  }
}

/** @returns {Snapshot} */
function snapshot() {
  return { text: area.value, start: area.selectionStart ?? 0, end: area.selectionEnd ?? 0 };
}

/**
 * Records a change to the text if there has been one, and redraws it.
 * @param {string} [run] as in an Edit
 */
function noteEdit(run) {
  const after = snapshot();
  if (after.text !== known.text) edits.add({ before: known, after, run });
  known = after;
  lines.replaceChildren(...colouredLines(area.value));
  followScroll();
  byId("undo-edit").ariaDisabled = String(edits.done.length === 0);
  byId("redo-edit").ariaDisabled = String(edits.undone.length === 0);
}

/**
 * The letters of a word are undone together, and so are deletions of one character after another.
 * @param {Event} event
 */
function runOf(event) {
  if (!(event instanceof InputEvent)) return undefined;
  const isLetter = event.inputType === "insertText" && /^\w$/.test(event.data ?? "");
  const isDeletion = event.inputType.startsWith("deleteContent") && known.start === known.end;
  return isLetter || isDeletion || event.isComposing ? event.inputType : undefined;
}

/** @param {InputEvent} event */
function beforeInput(event) {
  known = snapshot();
  if (!event.inputType.startsWith("history")) return;
  event.preventDefault(); // it comes from the browser's menu
  restore(event.inputType === "historyUndo" ? edits.undo() : edits.redo());
}

/**
 * Changes the text as typing would, so that all who listen for that hear of it.
 * @param {Snapshot} wanted
 */
function change({ text, start, end }) {
  const { scrollTop } = area;
  area.value = text;
  area.setSelectionRange(start, end);
  area.scrollTop = scrollTop;
  area.dispatchEvent(new Event("input"));
}

/** @param {Snapshot | undefined} wanted one from the history, which is not to be recorded again */
function restore(wanted) {
  if (!wanted) return;
  known = wanted;
  change(wanted);
  const linesBefore = wanted.text.slice(0, wanted.start).split("\n").length - 1;
  const caretTop = linesBefore * parseFloat(getComputedStyle(area).lineHeight);
  const isInView = caretTop >= area.scrollTop && caretTop < area.scrollTop + area.clientHeight;
  if (!isInView) area.scrollTop = caretTop - area.clientHeight / 2;
}

/** @param {string} text */
function type(text) {
  document.execCommand("insertText", false, text); // deprecated, but the one way that scrolls to the caret
}

function followScroll() {
  lines.scrollTo(area.scrollLeft, area.scrollTop);
}

/**
 * Gives what a key does, or undefined if that is left to the browser.
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionOf({ key, shiftKey, ctrlKey, metaKey, altKey, isComposing }) {
  if (altKey || isComposing) return undefined;
  if (ctrlKey || metaKey) {
    if (key.toLowerCase() === "z") return () => restore(shiftKey ? edits.redo() : edits.undo());
    return key === "y" && ctrlKey ? () => restore(edits.redo()) : undefined;
  }
  if (key === "Enter") return () => type(`\n${nextIndent(known)}`);
  if (key !== "Tab" || escaped) return undefined;
  if (shiftKey) return () => change(unindented(known));
  return () => (known.start === known.end ? type(oneIndent) : change(indented(known)));
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const action = actionOf(event);
  if (event.key !== "Shift") escaped = event.key === "Escape";
  if (!action) return;
  event.preventDefault();
  known = snapshot();
  action();
}
