// Starts the page, and joins its parts.
//
// workspace.js decides what the fields (fields.js, editor.js) hold, and has drafts.js and last-visit.js keep them in
// storage.js. Other rules come from gallery.js, link.js, drafts-dialog.js and served.js; notices.js tells of that.
// views.js answers the fields with solve.js, table.js, pattern.js or play.js, which ask the server through api.js.
import { call } from "./api.js";
import { byId } from "./dom.js";
import { startDraftsDialog } from "./drafts-dialog.js";
import { startEditor } from "./editor.js";
import { startGallery } from "./gallery.js";
import { startLinks } from "./link.js";
import { hideNotice, showNotice } from "./notices.js";
import { watchServed } from "./served.js";
import { refreshSoon, showError, startTabs } from "./views.js";
import { followServed, replaceFields, startWorkspace } from "./workspace.js";

function switchTheme() {
  const root = document.documentElement;
  const systemTheme = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const theme = root.dataset.theme ?? systemTheme;
  root.dataset.theme = theme === "dark" ? "light" : "dark";
}

/** @param {import("./served.js").Served} served */
function onServed(served) {
  hideNotice("server");
  followServed(served);
}

/** @param {Error} error */
function onSilence(error) {
  showNotice("server", { text: `${error.message} The page goes on when it is back.`, warning: true });
}

async function start() {
  const [served] = await Promise.all([call("given"), startGallery(replaceFields)]);
  byId("theme").onclick = switchTheme;
  startEditor();
  startTabs();
  startWorkspace(served, refreshSoon);
  startDraftsDialog();
  startLinks();
  document.body.inert = false; // anything typed sooner would have been overwritten
  watchServed(served, onServed, onSilence);
}

start().catch(showError);
