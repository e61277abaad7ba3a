/** What the browser remembers. Its storage may be full or forbidden, which is never an error. */

/** @type {Map<string, unknown>} */
const kept = new Map();

/**
 * Keep a value for this tab: across reloads too, unless the browser's storage is full or forbidden.
 * @param {string} name
 * @param {unknown} value
 */
export function keep(name, value) {
  kept.set(name, value);
  try {
    sessionStorage.removeItem(name);
    sessionStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It lasts until the next reload.
  }
}

/**
 * @param {string} name
 * @returns {any}
 */
export function recall(name) {
  try {
    return kept.get(name) ?? JSON.parse(sessionStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}

/**
 * Keep a value where it outlasts the tab: a phone closes tabs that it is not showing.
 * @param {string} name
 * @param {unknown} value
 */
export function store(name, value) {
  try {
    localStorage.setItem(name, JSON.stringify(value));
  } catch {
    // It lasts as long as the page.
  }
}

/**
 * @param {string} name
 * @returns {any}
 */
export function stored(name) {
  try {
    return JSON.parse(localStorage.getItem(name) ?? "null");
  } catch {
    return null;
  }
}
