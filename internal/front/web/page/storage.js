// The browser's storage, which may be blocked, full or damaged. Nothing here throws.

/** @typedef {"localStorage" | "sessionStorage"} Area a name, since a blocked area throws as soon as it is touched */

/**
 * @param {Area} area
 * @param {string} key
 * @returns {string | undefined}
 */
export function load(area, key) {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 * @param {string} text
 * @returns {boolean} whether it is now stored
 */
export function store(area, key, text) {
  try {
    window[area].setItem(key, text);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {Area} area
 * @param {string} key
 */
export function erase(area, key) {
  try {
    window[area].removeItem(key);
  } catch {
    // A blocked area holds nothing.
  }
}

/**
 * @param {Area} area
 * @returns {string[]}
 */
export function storedKeys(area) {
  try {
    return Object.keys(window[area]);
  } catch {
    return [];
  }
}

/**
 * @param {string | undefined} text
 * @returns {any} undefined if the text is not JSON
 */
export function parseJSON(text) {
  try {
    return JSON.parse(text ?? "");
  } catch {
    return undefined;
  }
}
