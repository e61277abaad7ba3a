/** Calling the site's Python functions, which web/functions/__init__.py lists. */

import { askBrowser } from "fogwalk/app/in_browser.js";
import { askServer } from "fogwalk/app/over_http.js";
import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";

/**
 * @typedef {object} Rules
 * @property {string} name
 * @property {string} family  worlds of one family can be tried under each other's rules
 * @property {string} worldKind  worlds of one kind always can
 * @property {string} page  on which a person plays
 * @property {string} theme  the artwork, and nothing else
 * @property {string} about
 * @property {Record<string, string>} legend  what some marks mean
 * @property {number} players
 * @property {boolean} deadly  whether one wrong step can end the game
 * @property {string[]} actions
 * @property {boolean} pitKills
 * @property {number | null} lowestScore  below which the game ends
 * @property {Record<string, string>} keys
 * @property {Record<string, number | string>} prices
 * @property {Record<string, unknown>} options  with their usual values
 * @property {FormField[]} form  the same options, described
 * @property {string[]} sizes  to suggest
 * @property {Record<string, string>} difficulties  of puzzles, each with its hardest step
 * @property {string[]} pencil  marks that a player can pencil in
 * @property {string[]} paint  marks that the editor can paint
 * @property {string[]} paintOnce  marks that move when they are painted again
 * @property {boolean} startTurns  whether a painted start has a heading
 * @property {string} heatKey  what the figures or shades of a hint mean
 * @property {[mark: string, headline: string]} victory
 * @property {string} reviewLabel
 * @property {string[]} formats
 * @property {Record<string, string>} suffixes  of files, by format
 * @property {number} maxSide
 * @property {string[]} bots
 */
/** @typedef {{name: string, kind: "bool" | "int" | "float" | "str", help: string, choices: string[]}} FormField */

/**
 * @typedef {object} Site
 * @property {Rules[]} rules
 * @property {{name: string, rules: string}[]} ownBots
 * @property {string} refereed  the name of the rules that the robot's pages use
 * @property {boolean} inBrowser  whether the functions run here, and not on a server
 * @property {string[]} ownRules  the names of a teacher's rule sets
 * @property {{name: string, rules: string, world: string}[]} ownWorlds  a teacher's, packed
 * @property {number} maxUpload  in bytes
 */

export { Refusal };

// The answers to these change what a page has stored, so they are awaited even after it is left.
const ALWAYS_FINISHED = ["move", "advisor", "referee", "open_file", "write_world"];

let page = new AbortController();

/** Begin a new page. What the last one still waits for is cancelled. */
export function nextPageSignal() {
  page.abort();
  page = new AbortController();
  return page.signal;
}

/**
 * A call that is cancelled never settles, so a page that has been left does nothing more.
 * @param {string} name  of the function
 * @param {object} [request]  its arguments
 * @param {AbortSignal} [signal]  cancels it; by default, leaving the page does
 * @returns {Promise<any>}
 */
export function ask(name, request = {}, signal = ALWAYS_FINISHED.includes(name) ? undefined : page.signal) {
  if (name === "site") return Promise.resolve(SETTINGS.site);
  const answer = (SETTINGS.site.inBrowser ? askBrowser : askServer)(name, request, signal);
  return answer.finally(() => signal?.aborted && new Promise(() => {}));
}
