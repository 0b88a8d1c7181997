// The list of drafts, from which one is opened or deleted.
import { byId, dialogById, make } from "./dom.js";
import { deleteDrafts, keepDraft } from "./drafts.js";
import { fixedLines } from "./parts.js";
import { otherDrafts, replaceFields, showDraftStatus } from "./workspace.js";

/** @typedef {import("./drafts.js").Draft} Draft */

const dialog = dialogById("drafts");
const timeStyle = /** @type {const} */ ({ dateStyle: "medium", timeStyle: "short" });

export function startDraftsDialog() {
  byId("open-drafts").onclick = openDialog;
  addEventListener("storage", showDraftStatus); // another tab has changed the drafts
}

function openDialog() {
  const rows = otherDrafts().map(draftRow);
  if (rows.length === 0) rows.push(make("p", {}, "There are no other drafts."));
  byId("draft-list").replaceChildren(...rows);
  dialog.showModal();
}

/** @param {Draft} draft */
function caption(draft) {
  if (draft.damaged) return "Damaged: this is what the browser has left of it";
  const when = draft.time ? new Date(draft.time).toLocaleString(undefined, timeStyle) : "Earlier";
  return draft.game ? `${when}, while ${draft.game} was served` : when;
}

/** @param {Draft} draft */
function draftRow(draft) {
  const openButton = make("button", { name: "open" }, "Open");
  const deleteButton = make("button", { name: "delete" }, "Delete");
  const title = make("span", { className: "grow note" }, caption(draft));
  const buttons = make("div", { className: "choice" }, openButton, deleteButton);
  const heading = make("div", { className: "row" }, title, buttons);
  const row = make("div", { className: "draft" }, heading, fixedLines(draft.fields.rules));
  openButton.onclick = () => {
    dialog.close();
    replaceFields(draft.fields);
  };
  // A deleted draft stays in the list until the dialog closes, so that a slip can be undone.
  deleteButton.onclick = () => {
    const deleted = row.classList.toggle("deleted");
    if (deleted) {
      deleteDrafts(draft.fields.rules);
    } else {
      keepDraft(draft.fields, draft.game);
    }
    deleteButton.textContent = deleted ? "Undo" : "Delete";
    showDraftStatus();
  };
  return row;
}
