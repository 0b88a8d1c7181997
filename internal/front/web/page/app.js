// Starts the page, and joins its parts.
//
// The fields   workspace.js decides what they (fields.js, editor*.js) hold, and has drafts.js and last-visit.js keep
//              them in storage.js. Other rules come from gallery.js, link.js, drafts-dialog.js and served.js, and
//              notices.js tells of that. trail.js walks from one position to another.
// The views    views.js answers the fields with solve.js, play.js, graph.js, table.js, pattern.js, program.js,
//              calculator.js or quotient.js, or else with welcome.js or errors.js. They ask the server through
//              request.js and api.js.
// Their parts  partizan.js, lessons.js, count.js, grid.js, graph-layout.js, arrow-keys.js and parts.js, all made with
//              dom.js. play.js has a map of the match.
//
// theme.js starts by itself.
import { call } from "./api.js";
import { byId } from "./dom.js";
import { startDraftsDialog } from "./drafts-dialog.js";
import { startEditor } from "./editor.js";
import { startGallery } from "./gallery.js";
import { startLinks } from "./link.js";
import { hideNotice, showNotice } from "./notices.js";
import { watchServed } from "./served.js";
import { startTrail } from "./trail.js";
import { refreshSoon, showFailure, startTabs } from "./views.js";
import { followServed, replaceFields, startWorkspace } from "./workspace.js";

/** Gives the answer the whole width, as for a projector, or brings the editor back. */
function switchRules() {
  const isHidden = document.body.classList.toggle("without-rules");
  byId("switch-rules").textContent = isHidden ? "Show rules" : "Hide rules";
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
  byId("switch-rules").onclick = switchRules;
  byId("skip").onclick = () => byId("work").focus();
  startEditor();
  startTabs();
  startWorkspace(served, refreshSoon);
  startTrail();
  startDraftsDialog();
  startLinks();
  document.body.inert = false; // anything typed sooner would have been overwritten
  watchServed(served, onServed, onSilence);
}

start().catch(showFailure);
