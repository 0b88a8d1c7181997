// Tells a screen reader what has just happened.
import { make } from "./dom.js";

// A live region speaks only of changes, so this one is there from the start, and is never replaced.
const region = make("div", { id: "announcer", role: "log", ariaLive: "polite" });
document.body.append(region);

const mostKept = 5;

/** @param {string} text */
export function announce(text) {
  if (text === "" || region.lastChild?.textContent === text) return;
  region.append(make("p", {}, text));
  if (region.children.length > mostKept) region.firstChild?.remove();
}
