/**
 * The visitor's code and progress, kept in the browser. Each thing has a key of its own, so that two tabs
 * never write over each other. The keys name no version of the site, and must stay as they are.
 */

const PREFIX = "fogwalk-work:";

/** @typedef {"file" | "passed" | "hints" | "earlier"} Kind */
/** @typedef {{file: string, text: string, reason: string, time: number}} Earlier */

/** @type {Map<string, string>} what the browser's storage refused; it lasts until the tab is closed */
const unsaved = new Map();
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());

/**
 * @param {Kind} kind
 * @param {string} name
 */
export function read(kind, name) {
  const key = `${PREFIX}${kind}:${name}`;
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/**
 * @param {Kind} kind
 * @param {string} name
 * @param {string | null} value  null removes it
 */
export function write(kind, name, value) {
  const key = `${PREFIX}${kind}:${name}`;
  unsaved.delete(key);
  try {
    value === null ? localStorage.removeItem(key) : localStorage.setItem(key, value);
  } catch {
    if (value !== null) unsaved.set(key, value);
  }
}

export function isAllSaved() {
  return unsaved.size === 0;
}

/** Everything of one kind, by name. @param {Kind} kind */
export function readAll(kind) {
  const [start, keys] = [`${PREFIX}${kind}:`, [...unsaved.keys()]];
  try {
    keys.push(...Object.keys(localStorage));
  } catch {
    // The storage is forbidden.
  }
  const names = keys.filter((key) => key.startsWith(start)).map((key) => key.slice(start.length));
  return Object.fromEntries(names.sort().map((name) => [name, read(kind, name) ?? ""]));
}

/**
 * Keep a text that is about to be replaced, so that the visitor can have it back.
 * @param {string} file
 * @param {string} text
 * @param {string} reason
 */
export function keepEarlier(file, text, reason) {
  if (!text.trim() || earlierVersions(file).some(([, each]) => each.text === text)) return;
  const time = Date.now();
  write("earlier", `${time}-${Math.random()}`, JSON.stringify({ file, text, reason, time }));
}

/**
 * @param {string} file
 * @returns {[name: string, version: Earlier][]} the newest first
 */
export function earlierVersions(file) {
  /** @type {[string, Earlier][]} */
  const all = Object.entries(readAll("earlier")).map(([name, value]) => [name, JSON.parse(value)]);
  return all.filter(([, each]) => each.file === file).reverse();
}

/**
 * Call a function whenever another tab may have changed the work.
 * @param {() => void} changed
 * @param {AbortSignal} signal
 */
export function onOtherTab(changed, signal) {
  for (const name of ["storage", "pageshow", "focus"]) addEventListener(name, changed, { signal });
}
