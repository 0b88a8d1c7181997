// Undo and redo. The browser's own forgets everything whenever a script sets the text, as a built-in game does.

/** @typedef {{text: string, start: number, end: number}} Snapshot the text, and the ends of the selection */
/**
 * @typedef {object} Edit
 * @property {Snapshot} before
 * @property {Snapshot} after
 * @property {string} [run] a kind of edit, such as typing a letter, of which several in a row are undone as one
 */

const mostEdits = 1000;

export class EditHistory {
  /** @type {Edit[]} */
  done = [];

  /** @type {Edit[]} */
  undone = [];

  /** @param {Edit} edit */
  add(edit) {
    const last = this.undone.length === 0 ? this.done.at(-1) : undefined;
    this.undone = [];
    if (edit.run && last?.run === edit.run && last.after.start === edit.before.start) {
      last.after = edit.after;
      return;
    }
    this.done.push(edit);
    if (this.done.length > mostEdits) this.done.shift();
  }

  /** Gives what the editor is to hold, or undefined if there is nothing to undo. */
  undo() {
    const edit = this.done.pop();
    if (edit) this.undone.push(edit);
    return edit?.before;
  }

  redo() {
    const edit = this.undone.pop();
    if (edit) this.done.push(edit);
    return edit?.after;
  }
}
