// The page: its fields, which are kept as a draft and in links, and the view that follows them.
import { call, Refusal } from "./api.js";
import { byId, make } from "./dom.js";
import { mark, paint } from "./editor.js";
import { play } from "./play.js";
import { pattern, solve, table } from "./views.js";

/** @type {Record<string, (page: import("./views.js").Context) => Promise<void>>} */
const views = { solve, table, pattern, play };
const blank = { rules: "", set: "", misere: "", position: "", at: "", ranges: "", len: "", alphabet: "", of: "", guess: "", first: "0", lapse: "0" };
const starter = '"""Take 2, 3 or 5 marbles. Whoever cannot move loses."""\ntakes = (2, 3, 5)\n\ndef moves(n):\n    return [n - k for k in takes if k <= n]\n';

/** @type {[{games: {name: string, rules: string, example: string, source: string}[]}, {name?: string, source?: string}]} */
const [{ games }, given] = await Promise.all([call("games"), call("given")]);
const draftKey = `grundy ${given.name ?? ""}`;
let tab = "solve";
let work = new AbortController();
let timer = 0;

/** @returns {Record<string, string>} */
function fields() {
  return { tab, ...Object.fromEntries(Object.keys(blank).map((id) => [id, byId(id).type === "checkbox" ? (byId(id).checked ? "on" : "") : byId(id).value])) };
}

/** @param {Record<string, unknown>} values */
function fill(values) {
  for (const id of Object.keys(blank).filter((id) => typeof values[id] === "string")) {
    if (byId(id).type === "checkbox") byId(id).checked = Boolean(values[id]);
    else byId(id).value = String(values[id]);
  }
  if (Object.hasOwn(views, String(values.tab))) tab = String(values.tab);
  paint();
  refresh();
}

/** @param {unknown} [error] */
function report(error) {
  const fault = error instanceof Refusal ? error.fault : undefined;
  const line = fault?.place && !/^(--|the )/.test(fault.place.file) ? fault.place.line : undefined;
  const told = fault && [line ? `Line ${line}: ${fault.message}` : fault.message, ...fault.notes, fault.fix && `Fix: ${fault.fix}`].filter(Boolean).join("\n");
  byId("error").textContent = told ?? `The server does not answer. Is grundy serve still running? (${error})`;
  byId("error").hidden = !error;
  mark(line);
}

/** Cancels what is at work or waiting to start. */
function cancel() {
  clearTimeout(timer);
  work.abort();
  byId("view").ariaBusy = "true";
}

/** Shows the present view afresh. */
async function refresh() {
  cancel();
  const { signal } = (work = new AbortController());
  const f = fields();
  const game = games.find(({ source }) => source === f.rules)?.name ?? "";
  const view = byId("view");
  try {
    localStorage.setItem(draftKey, JSON.stringify(f));
  } catch {
    // There is no room, or no leave, to keep a draft.
  }
  byId("name").textContent = game || given.name || "your game";
  byId("tabs").querySelectorAll("button").forEach((button) => (button.ariaCurrent = String(button.dataset.tab === tab)));
  byId("work").querySelectorAll("div[data-for]").forEach((row) => row.toggleAttribute("hidden", !row.getAttribute("data-for")?.includes(tab)));
  if (view.dataset.tab !== tab) view.replaceChildren(make("p", {}, "Working…"));
  view.dataset.tab = tab;
  /** @param {string} text */
  const words = (text) => text.split(/\s+(?=\w+=)/).filter((word) => word.trim());
  const placed = tab === "solve" || tab === "play" ? { position: f.position, at: Boolean(f.at) } : { ranges: f.ranges, len: words(f.len), alphabet: f.alphabet, of: f.of };
  const request = { ...(game ? { game } : { rules: f.rules }), set: words(f.set), misere: Boolean(f.misere), ...placed };
  try {
    await views[tab]({
      fields: f, game, refresh,
      ask: (route, more) => call(route, { ...request, ...more }, signal),
      walk: (position) => fill({ position, at: "on", tab: "solve" }),
      show: (...parts) => {
        if (signal.aborted) return;
        const focused = view.contains(document.activeElement);
        view.replaceChildren(make("div", { tabIndex: -1, className: "shown" }, ...parts));
        if (focused) /** @type {HTMLElement} */ (view.firstChild).focus({ preventScroll: true });
        view.ariaBusy = "false";
        report();
      },
    });
  } catch (error) {
    if (signal.aborted) return;
    if (!view.querySelector(".shown")) view.replaceChildren();
    view.ariaBusy = "false";
    report(error);
  }
}

/** @param {typeof games[0]} game */
const opening = (game) => ({ ...blank, rules: game.source, position: game.example.split(" ").slice(3).filter((word) => !word.startsWith("--")).join(" ") });

/** @param {() => string | null} read @returns {Record<string, unknown> | undefined} */
function parsed(read) {
  try {
    return JSON.parse(read() ?? "") ?? undefined;
  } catch {
    return undefined;
  }
}

/** Opens a link, which holds version 1 of the fields as JSON, and then takes it out of the address so that a reload keeps later edits. */
function openLink() {
  const linked = location.hash.startsWith("#1=") && parsed(() => decodeURIComponent(location.hash.slice(3)));
  if (linked) {
    history.replaceState(null, "", location.pathname);
    fill({ ...blank, ...linked });
  }
  return linked;
}

byId("cards").append(...games.map((game) => make("button", { name: game.name, onclick: () => { document.querySelector("dialog")?.close(); fill(opening(game)); } }, make("strong", {}, game.name), make("span", { className: "note" }, game.rules))));
byId("open-gallery").onclick = () => document.querySelector("dialog")?.showModal();
byId("tabs").querySelectorAll("button").forEach((button) => (button.onclick = () => fill({ tab: button.dataset.tab })));
byId("theme").onclick = () => {
  const root = document.documentElement.dataset;
  root.theme = (root.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark" ? "light" : "dark";
};
byId("share").onclick = async () => {
  const link = (byId("share").value = `${location.origin}${location.pathname}#1=${encodeURIComponent(JSON.stringify(fields()))}`);
  try {
    await navigator.clipboard.writeText(link);
    byId("share").textContent = "Copied";
    setTimeout(() => (byId("share").textContent = "Copy link"), 1500);
  } catch {
    history.replaceState(null, "", link);
    byId("share").textContent = "Copy the address";
  }
};
for (const id of Object.keys(blank)) {
  byId(id).addEventListener("input", () => {
    cancel();
    timer = setTimeout(refresh, 60);
  });
}
addEventListener("hashchange", openLink);

if (!openLink()) {
  const builtIn = games.find(({ name }) => name === given.name);
  const first = builtIn ? opening(builtIn) : { ...blank, rules: given.name ? "" : starter, position: given.name ? "" : "16" };
  fill({ ...first, ...parsed(() => localStorage.getItem(draftKey)), ...(given.source === undefined ? {} : { rules: given.source }) });
}
if (given.source !== undefined) {
  setInterval(async () => {
    const { source } = await call("given").catch(() => given);
    if (source !== undefined && source !== given.source) fill({ rules: (given.source = source) });
  }, 400);
}
