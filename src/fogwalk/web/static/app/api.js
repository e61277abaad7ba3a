/** Calling the site's Python functions, which web/functions/__init__.py lists. */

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
 * @property {string[]} resignations  actions that throw the game away
 * @property {Record<string, string>} keys
 * @property {Record<string, number>} prices
 * @property {Record<string, unknown>} options  with their usual values
 * @property {FormField[]} form  the same options, described
 * @property {string[]} sizes  to suggest
 * @property {Record<string, string>} difficulties  of puzzles, each with its hardest step
 * @property {string[]} pencil  marks that a player can pencil in
 * @property {string[]} paint  marks that the editor can paint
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
 * @property {number} maxUpload  in bytes
 */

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
 * @param {string} name  of the function
 * @param {object} [request]  its arguments
 * @returns {Promise<any>}
 */
export async function ask(name, request = {}) {
  const lost = () => Promise.reject(new Refusal(LOST, 0));
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(request) }).catch(lost);
  if (response.ok) return response.json().catch(lost);
  const { error } = await response
    .json()
    .catch(() => ({ error: "the server failed; its terminal may say why" }));
  throw new Refusal(error, response.status);
}
