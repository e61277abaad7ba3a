/** What came of many games: the scores, the worst games and the audit. */

import { html } from "fogwalk/ui/dom.js";
import { called, capital, counted, figure, outcomeWords, percent } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @typedef {{name: string, games: number, score: string, won: number, died: number, verdict?: string}} Row */
/** @typedef {{name: string, state: string}} PendingRow */
/** @typedef {{seed: number, step: number}} Place */

/**
 * @typedef {object} Summary
 * @property {Row} row
 * @property {number[]} scores
 * @property {boolean} lowerIsBetter
 * @property {number} faults
 * @property {(Place & {outcome: string, score: number, steps: number})[]} worst
 * @property {{games: number, hasClaims: boolean, errors: (Place & {heading: string, kind: string, games: number, why: string})[]}} audit
 */

/**
 * @param {Summary} summary
 * @param {(Row | PendingRow)[]} others  the built-in bots
 * @param {Rules} rules
 * @param {string} [rival]
 */
export function scoreTable({ row, lowerIsBetter, faults }, others, { deadly }, rival) {
  const headings = ["Bot", "Mean score", "Won", ...(deadly ? ["Died"] : []), "Yours is"];
  const rows = [row, ...others].map((each) => {
    const name = html("th", { scope: "row" }, called(each.name));
    if ("state" in each)
      return html("tr", {}, name, html("td", { colspan: headings.length - 1, class: "muted" }, each.state));
    const cells = [each.score.replace("-", "−"), percent(each.won), ...(deadly ? [percent(each.died)] : [])];
    const verdict = html("td", { "data-verdict": each.verdict }, each.verdict);
    return html("tr", {}, name, ...cells.map((cell) => html("td", {}, cell)), verdict);
  });
  const remarks = [
    `Each bot plays the same ${counted(row.games, "game")}${rival ? `, against ${called(rival)}` : ""}.`,
    lowerIsBetter ? "A lower score is better." : "",
    row.games > 1 ? "± is the 95% interval." : "",
    faults ? `Your bot failed in ${counted(faults, "game")}.` : "",
  ];
  const head = html(
    "thead",
    {},
    html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text))),
  );
  const table = html("table", { class: "league" }, head, html("tbody", {}, ...rows));
  return [table, html("p", { class: "muted small" }, remarks.join(" "))];
}

/**
 * @param {Summary} summary
 * @param {(place: Place) => void} show  a game on the board
 */
export function gamesToLookAt({ worst, audit, row }, show) {
  /** @type {(place: Place, title: string, words: string) => HTMLElement} */
  function item(place, title, words) {
    const parts = [html("b", {}, title), html("span", { class: "muted" }, words)];
    return html("li", {}, html("button", { type: "button", onclick: () => show(place) }, ...parts));
  }
  const games = worst.map((game) =>
    item(
      game,
      capital(outcomeWords(game.outcome)),
      `score ${figure(game.score)} in ${counted(game.steps, "step")}`,
    ),
  );
  const errors = audit.errors.map((error) => {
    const title = `${capital(error.heading)}: ${error.kind}`;
    return item(error, title, `in ${counted(error.games, "game")}`);
  });
  const which = audit.games < row.games ? ` of the first ${counted(audit.games, "game")}` : "";
  const verdict = audit.hasClaims
    ? "Your bot’s notes agree with what it has sensed."
    : "Your bot’s notes() marks no cell as safe, pit, wumpus, gold or wall, so there is nothing to check.";
  return [
    audit.games > 0 && html("h3", {}, `Audit${which}`),
    audit.games > 0 &&
      (errors.length ? html("ul", { class: "jumps audited" }, ...errors) : html("p", {}, verdict)),
    html("h3", {}, "Worst games"),
    html("ul", { class: "jumps worst" }, ...games),
  ];
}
