// Makes and opens links, which hold all the fields. docs/formats.md gives their form.
import { byId, make } from "./dom.js";
import { asFields, readFields } from "./fields.js";
import { hideNotice, showNotice } from "./notices.js";
import { replaceFields } from "./workspace.js";

const version1 = "#1=";
const laterVersion = /^#([2-9]|[1-9]\d+)=/;
const copiedMilliseconds = 1500;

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
    return;
  }
  const text = laterVersion.test(hash)
    ? "The link was not opened: it comes from a newer Grundy. Open it with that version."
    : "The link was not opened: it is damaged, perhaps cut short. Copy the whole of it, or ask for it again.";
  showNotice("link", { text, warning: true, closable: true });
}

async function copyLink() {
  const json = JSON.stringify(readFields());
  const link = location.origin + location.pathname + version1 + encodeURIComponent(json);
  const button = byId("share");
  button.value = link;
  try {
    await navigator.clipboard.writeText(link);
  } catch {
    offerToCopy(link);
    return;
  }
  hideNotice("share");
  button.textContent = "Copied";
  setTimeout(() => {
    button.textContent = "Copy link";
  }, copiedMilliseconds);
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
