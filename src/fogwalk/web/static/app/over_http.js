/** Calling the site's functions on the server of `fogwalk serve`. */

import { Refusal } from "fogwalk/app/refusal.js";

const LOST =
  "The connection to fogwalk is lost. Is “fogwalk serve” still running? Once it is, you can go on from here.";

const UNLOAD_MS = 5000;

let unloadingAt = -Infinity;
addEventListener("beforeunload", () => (unloadingAt = performance.now()));

/**
 * Firefox fails every request when a reload begins. The page must not take that for a lost connection,
 * or it would forget the moves that it is to send after the reload.
 * @returns {Promise<never>}
 */
async function lost() {
  if (performance.now() - unloadingAt < UNLOAD_MS) await new Promise((later) => setTimeout(later, UNLOAD_MS));
  throw new Refusal(LOST, 0);
}

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]  closes the connection, on which the server ends the work
 */
export async function askServer(name, request, signal) {
  const body = JSON.stringify(request);
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch(lost);
  dispatchEvent(new Event("answered"));
  if (response.ok) return response.json().catch(lost);
  const { error } = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal may say why" }));
  throw new Refusal(error, response.status);
}
