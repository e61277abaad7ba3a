/** Calling the site's functions in this browser, as the static site does. */

import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { Python, STOPPED } from "fogwalk/python/python.js";

const MAX_SECONDS = 120;
const GRACE_MS = 1500; // for work that nobody waits for; starting another Python takes about as long

const python = new Python();
/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]  says that the answer is no longer wanted
 */
export function askBrowser(name, request, signal) {
  const answer = queue.then(() => run(name, request, signal));
  queue = answer.catch(() => {});
  return answer;
}

/**
 * A game in progress is lost with a Python that is stopped, and its page takes it up again at the next move.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]
 */
async function run(name, request, signal) {
  if (!signal?.aborted) await python.start();
  if (signal?.aborted) throw new Refusal("It was stopped.", STOPPED);
  const tooLong = new Refusal(`This took more than the site's limit of ${MAX_SECONDS} seconds.`, 503);
  const timers = [setTimeout(() => python.stop(tooLong), 1000 * MAX_SECONDS)];
  const abandon = () => timers.push(setTimeout(() => python.stop(), GRACE_MS));
  signal?.addEventListener("abort", abandon);
  try {
    return await python.call(name, request);
  } finally {
    signal?.removeEventListener("abort", abandon);
    timers.forEach(clearTimeout);
  }
}

/**
 * Load Python while the visitor reads the front page, and then keep the site for use offline.
 * @param {() => void} onNewVersion
 */
export async function prepareBrowser(onNewVersion) {
  await python.start().catch(() => {}); // a page that needs it tries again, and says what went wrong
  const workers = navigator.serviceWorker; // missing unless the site has https or is on this machine
  workers?.addEventListener("message", ({ data }) => data !== SETTINGS.version && onNewVersion());
  await workers?.register("fogwalk-offline.js").catch(() => {});
}
