/** The panels beside a replay: the review of a Wumpus game, and where a maze's energy went. */

import { fill, html, svg } from "fogwalk/ui/dom.js";
import { capital, figure, inTheme } from "fogwalk/ui/words.js";

/** @import { Point } from "fogwalk/board/picture.js" */

/**
 * @typedef {object} MarkedMove
 * @property {number} step
 * @property {string} when  as the player counts
 * @property {string} action
 * @property {"inaccuracy" | "mistake" | "blunder" | "guess" | "fault"} verdict
 * @property {number} regret
 * @property {string} [cost]  to show in place of the regret
 * @property {string | null} better
 * @property {Point[]} route
 * @property {string} why
 */

/**
 * @typedef {object} Review
 * @property {string} title
 * @property {string} measure  what the curve shows
 * @property {Point[]} curve  steps and values
 * @property {number} [result]  the score, which may not be where the curve ends
 * @property {string} lesson  what the slips leave unsaid
 * @property {[name: string, amount: number, explanation: string][]} parts
 * @property {[name: string, amount: number]} total  of the parts
 * @property {boolean} signed  whether parts may count either way
 * @property {string} remark
 * @property {MarkedMove[]} slips
 * @property {number | null} [opensAt]  the step that decided the game
 */

const SIGNS = { inaccuracy: "?!", mistake: "?", blunder: "??", guess: "?", fault: "!" };
const [CHART_WIDTH, CHART_PAD] = [300, 12];

/**
 * @param {Review} review
 * @param {string} theme
 * @param {import("fogwalk/viewer/report.js").Controls} controls
 * @param {Set<MarkedMove>} secrets  the moves that are not to be explained yet
 * @param {boolean} compact  so that two fit one above the other
 */
export function reviewPanel(review, theme, { seek, revisit }, secrets, compact) {
  const graph = chart(review, compact ? 56 : 120, seek);
  const slips = review.slips.map((move) => moveButton(move, theme, revisit));
  const regrets = review.slips.map((move) => move.regret);
  const worst = regrets.indexOf(Math.max(...regrets));
  if (!compact) slips[worst]?.classList.add("worst"); // explained unasked
  const list = html("ol", { class: "slips" }, ...slips.map((item) => html("li", {}, item)));
  const element = html(
    "div",
    { class: compact ? "analysis compact" : "analysis" },
    html("h3", {}, review.measure, " ", graph.reading),
    graph.element,
    slips.length > 0 && list,
    review.lesson && html("p", { class: "lesson" }, review.lesson),
    html("h3", {}, review.title),
    bars(review),
    review.remark && html("p", { class: "muted small" }, review.remark),
  );
  return {
    element,
    /** @param {number} step */
    show(step) {
      graph.show(step);
      review.slips.forEach((move, index) => {
        slips[index].ariaCurrent = String(move.step === step);
        slips[index].classList.toggle("secret", secrets.has(move));
      });
      const current = slips.find((item) => item.ariaCurrent === "true");
      if (current) scrollWithin(list, current);
    },
  };
}

/**
 * As scrollIntoView, but the page stays where it is.
 * @param {HTMLElement} list
 * @param {HTMLElement} item
 */
export function scrollWithin(list, { offsetTop, offsetHeight }) {
  list.scrollTop = Math.min(
    offsetTop,
    Math.max(list.scrollTop, offsetTop + offsetHeight - list.clientHeight),
  );
}

/**
 * @param {MarkedMove} move
 * @param {string} theme
 * @param {(step: number) => void} seek
 */
function moveButton(move, theme, seek) {
  return html(
    "button",
    { type: "button", class: move.verdict, onclick: () => seek(move.step) },
    html("span", { class: "sign", "aria-hidden": "true" }, SIGNS[move.verdict]),
    html("span", {}, html("b", {}, capital(move.verdict)), ` on ${move.when}: ${move.action}`),
    html("span", { class: "number" }, move.cost ?? figure(-move.regret)),
    html("span", { class: "why" }, inTheme(theme, move.why)),
  );
}

/** @param {Review} review */
function bars({ parts, total, signed }) {
  const most = Math.max(1e-9, ...parts.map(([, amount]) => Math.abs(amount)));
  const rows = parts.map(([name, amount, explanation]) => {
    const bar = html("span", { class: signed ? (amount < 0 ? "bar loss" : "bar gain") : "bar" });
    bar.style.width = `${((signed ? 50 : 100) * Math.abs(amount)) / most}%`;
    const cells = [html("td", {}, bar), html("td", { class: "number" }, figure(amount, signed))];
    return html("tr", { title: explanation }, html("th", { scope: "row" }, capital(name)), ...cells);
  });
  const sum = html(
    "tr",
    {},
    html("th", { scope: "row", colspan: 2 }, capital(total[0])),
    html("td", { class: "number" }, figure(total[1])),
  );
  return html(
    "table",
    { class: signed ? "bars signed" : "bars" },
    html("tbody", {}, ...rows),
    html("tfoot", {}, sum),
  );
}

/**
 * @param {Review} review
 * @param {number} height
 * @param {(step: number) => void} seek
 */
function chart({ curve, slips, measure, result }, height, seek) {
  const values = curve.map(([, value]) => value);
  const end = result ?? values[values.length - 1];
  const [low, high] = [Math.min(0, end, ...values), Math.max(1e-9, end, ...values)];
  const last = Math.max(1, curve[curve.length - 1][0]);
  const x = (/** @type {number} */ step) =>
    CHART_PAD + ((CHART_WIDTH - 2 * CHART_PAD) * Math.min(step, last)) / last;
  const y = (/** @type {number} */ value) =>
    CHART_PAD + ((height - 2 * CHART_PAD) * (high - value)) / (high - low);
  const valueAt = (/** @type {number} */ step) => (curve.findLast(([at]) => at <= step) ?? curve[0])[1];
  const line = curve.map(([step, value]) => [x(step), y(value)]).join("L");
  const marks = slips.map(({ step, verdict }) => {
    const [cx, cy] = [x(step), y(valueAt(step))]; // the line falls from here by the move's regret
    const sign = svg("text", { x: cx, y: cy, dy: "0.35em" }, SIGNS[verdict]);
    return svg("g", { class: verdict }, svg("circle", { cx, cy, r: 8.5 }), sign);
  });

  /** @param {PointerEvent} event */
  function scrub(event) {
    const { left, width } = element.getBoundingClientRect();
    const across = (CHART_WIDTH * (event.clientX - left)) / width;
    if (event.buttons) seek(Math.round((last * (across - CHART_PAD)) / (CHART_WIDTH - 2 * CHART_PAD)));
  }

  const needle = svg("path", { class: "needle" });
  const reading = html("span", { class: "number" });
  const label = `${measure}, from ${figure(values[0])} to ${figure(values[values.length - 1])}`;
  const viewBox = `0 0 ${CHART_WIDTH} ${height}`;
  const element = svg(
    "svg",
    { class: "chart", viewBox, role: "img", "aria-label": label, onpointerdown: scrub, onpointermove: scrub },
    svg("path", { class: "area", d: `M${x(0)} ${y(0)}L${line}V${y(0)}z` }),
    svg("path", { class: "zero", d: `M0 ${y(0)}H${CHART_WIDTH}` }),
    svg("path", { class: "curve", d: `M${line}` }),
    svg("path", { class: "jump", d: `M${x(last)} ${y(values[values.length - 1])}V${y(end)}` }),
    svg(
      "circle",
      { class: "end", cx: x(last), cy: y(end), r: 3.5 },
      svg("title", {}, `At the end: ${figure(end)}`),
    ),
    needle,
    ...marks,
  );
  return {
    element,
    reading,
    /** @param {number} step */
    show(step) {
      needle.setAttribute("d", `M${x(step)} 0V${height}`);
      fill(reading, figure(valueAt(step)));
    },
  };
}
