// Light or dark: the user's choice if there has been one, and otherwise the system's.
// index.html loads this by itself, so that the page is not first drawn in the other theme.
import { byId } from "./dom.js";
import { load, store } from "./storage.js";

const storageKey = "grundy:theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const root = document.documentElement;

let chosen = load("localStorage", storageKey);

function showTheme() {
  const isDark = chosen ? chosen === "dark" : systemIsDark.matches;
  root.dataset.theme = isDark ? "dark" : "light";
  byId("theme").ariaPressed = String(isDark);
}

function switchTheme() {
  chosen = root.dataset.theme === "dark" ? "light" : "dark";
  store("localStorage", storageKey, chosen);
  showTheme();
}

systemIsDark.addEventListener("change", showTheme);
byId("theme").onclick = switchTheme;
showTheme();
