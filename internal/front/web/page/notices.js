// The notices under the editor. There is at most one on each topic.
import { byId, make } from "./dom.js";

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [warning] something is wrong
 * @property {boolean} [closable] it tells of an event, and not of a state that lasts
 * @property {HTMLElement} [control] a button or a field
 */

/**
 * @param {string} topic
 * @param {Notice} notice
 */
export function showNotice(topic, { text, warning = false, closable = false, control }) {
  const shown = document.getElementById(`notice-${topic}`);
  if (!closable && shown?.firstChild?.textContent === text) return; // or a screen reader would say it again
  const element = make(
    "div",
    { id: `notice-${topic}`, className: warning ? "notice warning" : "notice" },
    make("span", { className: "grow" }, text),
    control,
    closable && make("button", { name: "close", ariaLabel: "Close", onclick: () => hideNotice(topic) }, "✕"),
  );
  if (shown) {
    shown.replaceWith(element);
  } else {
    byId("notices").append(element);
  }
}

/** @param {string} topic */
export function hideNotice(topic) {
  document.getElementById(`notice-${topic}`)?.remove();
}

/**
 * Makes the button of a notice.
 * @param {string} label
 * @param {() => void} onclick
 */
export function actionButton(label, onclick) {
  return make("button", { name: "action", onclick }, label);
}
