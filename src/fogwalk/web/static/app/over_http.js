/** Calling the site's functions on the server of `fogwalk serve`. */

import { Refusal } from "fogwalk/app/refusal.js";

const LOST =
  "The connection to fogwalk is lost. Is “fogwalk serve” still running? Once it is, you can go on from here.";

/**
 * @param {string} name
 * @param {object} request
 * @param {AbortSignal} [signal]  closes the connection, on which the server ends the work
 */
export async function askServer(name, request, signal) {
  const lost = () => Promise.reject(new Refusal(LOST, 0));
  const body = JSON.stringify(request);
  const response = await fetch(`api/${name}`, { method: "POST", body, signal }).catch(lost);
  dispatchEvent(new Event("answered"));
  if (response.ok) return response.json().catch(lost);
  const { error } = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal may say why" }));
  throw new Refusal(error, response.status);
}
