/** The replay of one game, or of two side by side. The site and the offline file both show this. */

import { button, html } from "fogwalk/ui/dom.js";
import { called, figure } from "fogwalk/ui/words.js";
import { pane, TRUTH } from "fogwalk/viewer/pane.js";
import { playback } from "fogwalk/viewer/playback.js";
import { report } from "fogwalk/viewer/report.js";
import { retryPanel } from "fogwalk/viewer/retry.js";
import { tracePanel } from "fogwalk/viewer/trace.js";

/** @import { MarkedMove, Review } from "fogwalk/viewer/review.js" */
/** @import { Frame } from "fogwalk/board/picture.js" */
/** @typedef {{name: string, outcome: string, score: number, steps: number, fault?: string, hinted?: boolean}} Player */

/**
 * @typedef {object} Replay
 * @property {string} rules
 * @property {string} theme
 * @property {boolean} scored  or only won or lost
 * @property {string} heatKey
 * @property {number} speed  in steps a second, at first
 * @property {string} name
 * @property {Player[]} players
 * @property {number} length  in actions
 * @property {number} stride  actions from one frame to the next
 * @property {string[]} actions
 * @property {number[]} turns  whose each action is, where there are two players
 * @property {Frame[]} truth
 * @property {Frame[][]} views
 * @property {import("fogwalk/viewer/trace.js").TraceRow[]} trace
 * @property {import("fogwalk/viewer/trace.js").Audit | null} audit  of the first player's notes
 */

/**
 * @typedef {object} ShownGame
 * @property {Replay} replay
 * @property {Promise<Review | null>} review  may come well after the replay
 * @property {number} seat  whom the review is of
 * @property {import("fogwalk/viewer/retry.js").Judge} [judge]  of a second try; a file has none
 */

/**
 * @typedef {object} Options
 * @property {number} [step]  to open at; without it, a review chooses
 * @property {(step: number) => void} [onStep]
 * @property {string[][]} [actions]  of two games on one world, to mark where they first differ
 */

/**
 * @param {ShownGame[]} games
 * @param {AbortSignal} signal
 * @param {Options} options
 */
export function viewer(games, signal, { step: firstStep, onStep, actions } = {}) {
  const { replay } = games[0];
  const isLone = games.length === 1;
  const length = Math.max(...games.map((game) => game.replay.length));
  const controls = playback(length, replay.speed, show, signal);
  let hasMoved = firstStep !== undefined;
  const reports = games.map((game, index) => {
    const own = {
      seek: controls.seek,
      revisit: (/** @type {number} */ step) => revisit(index, step),
      open: (/** @type {number | null} */ step) =>
        hasMoved || step === null ? controls.redraw() : revisit(index, step),
      retry: (/** @type {MarkedMove} */ move) => retry(game, move),
    };
    return report(game, own, !isLone);
  });
  const panes = isLone
    ? [[TRUTH], [...replay.players.keys(), TRUTH]].map((views) => pane(games[0], views, reports[0].remarkAt))
    : games.map((game, index) => pane(game, [0, TRUTH], reports[index].remarkAt));
  const traces = games.map((game) => tracePanel(game.replay, controls.seek));
  const fork = actions ? [firstDifference(games, actions, controls)] : [];

  /** @param {number} step */
  function show(step) {
    hasMoved ||= step > 0;
    for (const part of [...panes, ...reports, ...traces, ...fork]) part.show(step);
    onStep?.(step);
  }

  /**
   * Go to a move, as the player who made it saw things.
   * @param {number} index  of the game
   * @param {number} step
   */
  function revisit(index, step) {
    controls.seek(step);
    const { turnTo, element } = panes[isLone ? 1 : index];
    turnTo(games[index].seat);
    element.scrollIntoView({ block: "nearest" }); // on a phone the slips are a screen below the board
  }

  /**
   * The replay is hidden meanwhile, as it shows the truth.
   * @param {ShownGame} game
   * @param {MarkedMove} move
   * @returns {Promise<boolean>}
   */
  function retry(game, move) {
    const { judge } = game;
    const over = new AbortController();
    return new Promise((resolve) => {
      if (!judge) return resolve(true);
      const leave = (/** @type {boolean} */ showAnswer) => {
        over.abort();
        panel.replaceWith(shown);
        resolve(showAnswer);
      };
      const panel = retryPanel(game.replay, move, judge, leave, AbortSignal.any([signal, over.signal]));
      controls.seek(move.step);
      shown.replaceWith(panel);
      panel.focus();
    });
  }

  const shown = html(
    "div",
    { class: "viewer" },
    html(
      "div",
      { class: isLone ? "stage lone-game" : "stage" },
      ...panes.map((part) => part.element),
      controls.element,
      html("div", { class: "traces" }, ...traces.map((part) => part.element)),
    ),
    html("div", { class: "reports" }, ...[...fork, ...reports].map((part) => part.element)),
  );
  controls.seek(firstStep ?? 0);
  if (isLone) panes[1].turnTo(games[0].seat);
  return {
    element: html("div", {}, shown),
    play() {
      hasMoved = true;
      controls.play();
    },
  };
}

/**
 * A mark on the slider, and a button that leads to it.
 * @param {ShownGame[]} games
 * @param {string[][]} actions
 * @param {ReturnType<typeof playback>} controls
 */
function firstDifference(games, [one, other], controls) {
  const longer = one.length > other.length ? one : other;
  const step = longer.findIndex((_, at) => one[at] !== other[at]);
  if (step < 0) return { element: html("p", { class: "fork" }, "Both play the same moves."), show() {} };
  const moves = [one, other].map(
    (own, index) => `${called(games[index].replay.players[0].name)}: ${own[step] ?? "no more moves"}`,
  );
  const element = button("", null, () => controls.seek(step), { class: "fork" });
  element.append(html("b", {}, `They first differ on move ${figure(step + 1)}`), moves.join("; "));
  controls.mark(step);
  return { element, show: (/** @type {number} */ now) => void (element.ariaPressed = String(now === step)) };
}
