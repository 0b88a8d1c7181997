// Makes and opens links, which hold all the fields. docs/formats.md gives their form.
import { byId, make } from "./dom.js";
import { asFields, optionalFields, readFields } from "./fields.js";
import { hideNotice, showNotice } from "./notices.js";
import { copy } from "./parts.js";
import { replaceFields } from "./workspace.js";

const version1 = "#1=";
const laterVersion = /^#([2-9]|[1-9]\d+)=/;

/** Opens the link in the address, and any that is put there later. */
export function startLinks() {
  byId("share").onclick = copyLink;
  addEventListener("hashchange", openLink);
  openLink();
}

/** @param {string} hash */
function fieldsOfLink(hash) {
  if (!hash.startsWith(version1)) return undefined;
  try {
    const json = decodeURIComponent(hash.slice(version1.length));
    return asFields(JSON.parse(json));
  } catch {
    return undefined;
  }
}

function openLink() {
  const hash = location.hash;
  if (!hash) return;
  // A link that stayed in the address would be opened again by a reload, over later edits.
  history.replaceState(null, "", location.pathname);
  const fields = fieldsOfLink(hash);
  if (fields) {
    hideNotice("link");
    replaceFields(fields);
    if (fields.tab === "play") byId("work").scrollIntoView({ block: "nearest" }); // on a phone it is below the rules
    return;
  }
  const text = laterVersion.test(hash)
    ? "The link was not opened: it comes from a newer Grundy. Open it with that version."
    : "The link was not opened: it is damaged, perhaps cut short. Copy the whole of it, or ask for it again.";
  showNotice("link", { text, warning: true, closable: true });
}

async function copyLink() {
  const fields = Object.entries(readFields()).filter(([id, value]) => value !== "" || !optionalFields.includes(id));
  const json = JSON.stringify(Object.fromEntries(fields));
  const link = location.origin + location.pathname + version1 + encodeURIComponent(json);
  const button = byId("share");
  button.value = link;
  if (await copy(link, button)) {
    hideNotice("share");
  } else {
    offerToCopy(link);
  }
}

/**
 * Shows the link, for a browser that keeps its clipboard from the page.
 * @param {string} link
 */
function offerToCopy(link) {
  const field = make("input", { className: "grow", value: link, readOnly: true, ariaLabel: "The link" });
  showNotice("share", { text: "Copy this link:", control: field, closable: true });
  field.focus();
  field.select();
}
