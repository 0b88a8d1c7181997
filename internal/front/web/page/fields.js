// The page's fields as one record of strings: the form in which links and storage hold them.
import { byId } from "./dom.js";
import { setRules } from "./editor.js";

/** @typedef {Record<string, string>} Fields a ticked box is "on", and `tab` is the name of the view */

/** The inputs that a link leaves out while they are empty. */
export const optionalFields = [
  "turn", "where", "count", "input", "counted", "words", "answer", "expression", "compare", "max",
];

/** @type {Fields} the inputs by their ids, as they are on an empty page */
export const blank = {
  rules: "",
  set: "",
  misere: "",
  position: "",
  at: "",
  ranges: "",
  len: "",
  alphabet: "",
  of: "",
  guess: "",
  first: "0",
  lapse: "0",
  ...Object.fromEntries(optionalFields.map((id) => [id, ""])),
};

const names = [...Object.keys(blank), "tab"];
const tabs = ["solve", "play", "graph", "table", "pattern", "program", "calculator", "quotient"];
let tab = "solve";

/** @returns {Fields} */
export function readFields() {
  /** @type {Fields} */
  const fields = { tab };
  for (const id of Object.keys(blank)) {
    const input = byId(id);
    if (input.type === "checkbox") {
      fields[id] = input.checked ? "on" : "";
    } else {
      fields[id] = input.value;
    }
  }
  return fields;
}

/**
 * Sets the fields that are given, and leaves the others. Rules are replaced through workspace.js, which keeps them.
 * @param {Fields} fields
 */
export function writeFields(fields) {
  for (const id of Object.keys(blank)) {
    if (id in fields) writeInput(id, fields[id]);
  }
  if (tabs.includes(fields.tab)) tab = fields.tab;
}

/**
 * @param {string} id
 * @param {string} value
 */
function writeInput(id, value) {
  if (id === "rules") {
    setRules(value);
    return;
  }
  const input = byId(id);
  if (input.type === "checkbox") {
    input.checked = value !== "";
    return;
  }
  input.value = value;
  const isUnknownOption = input.tagName === "SELECT" && input.value !== value;
  if (isUnknownOption) input.value = blank[id];
}

/**
 * Checks a value from a link or from storage, and fills in the inputs that it lacks.
 * @param {any} value
 * @returns {Fields | undefined} undefined if it is not a record of fields
 */
export function asFields(value) {
  const given = names.filter((name) => value?.[name] !== undefined);
  if (given.length === 0) return undefined;
  const fields = { ...blank };
  for (const name of given) {
    if (typeof value[name] !== "string") return undefined;
    fields[name] = value[name];
  }
  return fields;
}
