/** Each step's percept, action, prints and notes, and what the audit found in those notes. */

import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { fill, html } from "fogwalk/ui/dom.js";
import { called, capital, counted, figure, inTheme } from "fogwalk/ui/words.js";
import { scrollWithin } from "fogwalk/viewer/review.js";

/** @import { Frame, Point } from "fogwalk/board/picture.js" */
/** @import { Replay } from "fogwalk/viewer/viewer.js" */
/** @typedef {[step: number, headline: string, ...details: [kind: string, line: string][]]} TraceRow */
/** @typedef {{step: number, heading: string, kind: string, why: string, cell: Point, example: Frame | null}} Finding */
/** @typedef {{count: number, findings: Finding[]}} Audit */

const ROWS_AROUND = 40; // a long game has too many steps to make an element for each

/**
 * It is open at first if the bot printed anything, or if something is wrong.
 * @param {Replay} replay
 * @param {(step: number) => void} seek
 */
export function tracePanel({ trace, players, theme }, seek) {
  const list = html("ol", { class: "steps" });
  const open = trace.some(([, , ...details]) => details.some(([kind]) => kind !== "notes"));
  const names = players
    .map(({ name }) => called(name))
    .join(" against ")
    .replace(/^you$/, "your game");
  const summary = html(
    "summary",
    {},
    html("b", {}, "Trace"),
    html("span", { class: "muted" }, ` of ${names}`),
  );
  const element = html("details", { class: "trace card", open, ontoggle: () => show(step) }, summary, list);
  let [step, first] = [0, -Infinity];

  /** @param {TraceRow} row */
  function item([number, headline, ...details]) {
    const lines = details.map(([kind, line]) => {
      const text = kind === "prints" ? line : inTheme(theme, line);
      return html("p", { class: `line line-${kind}` }, html("span", {}, kind), html("span", {}, text));
    });
    return html(
      "li",
      {},
      html("button", { type: "button", onclick: () => seek(number) }, headline),
      ...lines,
    );
  }

  /** @param {number} next */
  function show(next) {
    step = next;
    if (!element.open) return;
    const index = trace.findLastIndex(([number]) => number <= step);
    const isNearEdge = Math.abs(index - first - ROWS_AROUND) > 0.75 * ROWS_AROUND;
    const wanted = Math.max(0, index - ROWS_AROUND);
    if (isNearEdge && wanted !== first) {
      first = wanted;
      fill(list, ...trace.slice(first, first + 2 * ROWS_AROUND).map(item));
    }
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const current = /** @type {HTMLElement} */ (list.children[index - first]);
    current.ariaCurrent = "step";
    scrollWithin(list, current);
  }

  return { element, show };
}

/**
 * @param {Audit} audit
 * @param {string} theme
 * @param {(step: number) => void} revisit
 */
export function auditPanel({ count, findings }, theme, revisit) {
  const items = findings.map((finding) => {
    const title = html("b", {}, capital(finding.heading));
    const go = { type: "button", onclick: () => revisit(finding.step) };
    const line = html(
      "button",
      go,
      title,
      ` at step ${figure(finding.step)}: ${inTheme(theme, finding.why)}`,
    );
    return html("li", {}, line, counterExample(finding, theme));
  });
  const more = count > findings.length ? `, of which these are the first ${findings.length}` : "";
  const verdict = count
    ? `${counted(count, "finding")} in its notes${more}. Their cells are outlined in red.`
    : "Its notes agree with what it has sensed.";
  const list = count > 0 && html("ol", { class: "findings" }, ...items);
  return html("div", { class: "audit" }, html("h3", {}, "Audit"), html("p", {}, verdict), list);
}

/**
 * @param {Finding} finding
 * @param {string} theme
 */
export function counterExample({ example, cell }, theme) {
  if (!example) return null;
  const summary = html("summary", {}, "Show a counter-example");
  const element = html("details", { class: "example" }, summary);
  const draw = () => {
    const board = new Board(theme, { label: "A counter-example" });
    board.draw(pictureOf(example), { cursor: cell });
    const words = "This world fits all that the bot had sensed, and the claim is false in it.";
    element.append(board.element, html("p", { class: "muted small" }, words));
  };
  element.addEventListener("toggle", draw, { once: true });
  return element;
}
