/** Asking the server, and telling the person when that fails. */

import { button, fill, find, html, iconButton } from "./dom.js";
import { capital } from "./words.js";

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} theme
 * @property {number} players
 * @property {string[]} actions
 * @property {Record<string, string>} keys
 * @property {Record<string, number>} prices
 * @property {Record<string, unknown>} options  with their usual values
 * @property {string[]} formats
 * @property {Record<string, string>} suffixes  of files, by format
 * @property {number} maxSide
 * @property {string[]} bots
 */
/** @typedef {{rules: Rules[], ownBots: {name: string, rules: string}[], families: string[], difficulties: Record<string, string>, maxUpload: number}} Site */

const LOST =
  "The connection to fogwalk is lost. Is “fogwalk serve” still running? Once it is, you can go on from here.";

export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {number} status  0 when there was no answer
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} route
 * @param {unknown} [body]  sent as JSON, unless it is a file
 */
export async function request(route, body) {
  const json = { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const options = body === undefined ? {} : { method: "POST", ...(body instanceof Blob ? { body } : json) };
  const response = await fetch(`api/${route}`, options).catch(() => Promise.reject(new Refusal(LOST, 0)));
  if (response.ok) return response;
  const { error } = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal may say why" }));
  throw new Refusal(error, response.status);
}

/**
 * @param {string} route
 * @param {unknown} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, body) {
  return (await request(route, body)).json().catch(() => Promise.reject(new Refusal(LOST, 0)));
}

let fading = 0;

/**
 * A passing word at the foot of the page. With none, whatever is there goes.
 * @param {string} [message]
 */
export function tell(message) {
  clearTimeout(fading);
  fill(find("#banner"), message && html("p", {}, capital(message)));
  if (message) fading = setTimeout(tell, 3000 + 40 * message.length);
}

/**
 * A failure, which stays until it is dealt with.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function complain(error, retry) {
  if (!(error instanceof Refusal)) throw error;
  clearTimeout(fading);
  const again = retry && button("Try again", null, () => (tell(), retry()));
  fill(
    find("#banner"),
    html("p", {}, error.message),
    again,
    iconButton("Dismiss", "no", () => tell()),
  );
}

/** For a screen reader alone. @param {string} message */
export function speak(message) {
  find("#spoken").textContent = message;
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
