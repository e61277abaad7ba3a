/** What the editor says of a painting. */

import { html, icon } from "fogwalk/ui/dom.js";
import { capital, inTheme } from "fogwalk/ui/words.js";

/**
 * @typedef {object} Verdict
 * @property {string} [problem]  why it is not a world; then there is at most a frame
 * @property {string} world  packed for a link
 * @property {import("fogwalk/board/picture.js").Frame} [frame]
 * @property {string} [obstacle]
 * @property {string[]} [cautions]
 * @property {string[]} [formats]  that can hold it
 * @property {{difficulty: string, deduction: string} | null} [grade]
 */

/**
 * @param {Verdict} verdict
 * @param {string} theme
 */
export function verdictLines({ problem, obstacle, cautions = [], grade }, theme) {
  /** @type {(kind: "yes" | "no" | "warning", headline: string, detail?: string) => HTMLElement} */
  const line = (kind, headline, detail) => verdictLine(kind, headline, detail && inTheme(theme, detail));
  if (problem) return [line("no", "Not a world yet", problem)];
  return [
    obstacle ? line("no", "Cannot be won", obstacle.split(", so")[0]) : line("yes", "Can be won"),
    grade === null && line("no", "Needs a guess", "reasoning alone does not win it"),
    grade && line("yes", `No guess needed: ${grade.difficulty}`, grade.deduction),
    ...cautions.map((caution) => line("warning", "Warning", caution)),
  ];
}

/**
 * @param {"yes" | "no" | "warning"} kind
 * @param {string} headline
 * @param {string} [detail]
 */
export function verdictLine(kind, headline, detail) {
  const words = html("span", {}, html("b", {}, headline), detail && capital(detail).replace(/\.?$/, "."));
  return html("p", { class: kind }, icon(kind), words);
}
