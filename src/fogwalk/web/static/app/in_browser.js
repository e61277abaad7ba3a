/** Calling the site's functions in this browser, as the static site does. */

import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { Python, STOPPED } from "fogwalk/python/python.js";

const MAX_SECONDS = 120;

const python = new Python();

/**
 * A game in progress is lost with a Python that is stopped, and its page takes it up again at the next move.
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [unwanted]
 * @returns {Promise<any>}
 */
export async function askBrowser(name, request, unwanted) {
  try {
    return await python.call(name, request, undefined, { seconds: MAX_SECONDS, unwanted });
  } catch (error) {
    const wasInnocent = error instanceof Refusal && error.status === STOPPED && !unwanted?.aborted;
    if (wasInnocent) return askBrowser(name, request, unwanted); // it waited behind work that was stopped
    throw error;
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
