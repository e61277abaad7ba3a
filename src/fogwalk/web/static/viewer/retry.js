/** Playing a position again, to find a better move before the answer is shown. */

import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { button, fill, html, onKeys } from "fogwalk/ui/dom.js";
import { capital, inTheme, statusItems } from "fogwalk/ui/words.js";

/** @import { Frame, Point } from "fogwalk/board/picture.js" */
/** @import { MarkedMove } from "fogwalk/viewer/review.js" */
/** @import { Replay } from "fogwalk/viewer/viewer.js" */

/**
 * @typedef {object} Attempt
 * @property {Frame} frame
 * @property {string[]} actions  so far
 * @property {"" | "good" | "bad"} result  empty while the player is only walking over known ground
 * @property {string} words
 * @property {string[]} choices  the rules' actions
 * @property {Record<string, string>} keys
 */
/** @typedef {(request: {step: number, actions: string[], to?: Point, odds: boolean}) => Promise<Attempt>} Judge */

/**
 * @param {Replay} replay
 * @param {MarkedMove} move
 * @param {Judge} judge
 * @param {(showAnswer: boolean) => void} leave
 * @param {AbortSignal} signal
 */
export function retryPanel({ theme, players }, move, judge, leave, signal) {
  const board = new Board(theme, { names: players.map(({ name }) => name) });
  const [status, pad] = [html("dl", { class: "status" }), html("div", { class: "choices" })];
  const [verdict, next] = [html("p", { role: "status" }), html("div", { class: "choices" })];
  /** @type {Attempt | undefined} */
  let attempt;
  let odds = false; // they are shown after a try that failed
  let queue = Promise.resolve(); // actions are judged in the order in which they were given

  /** @param {(sofar: string[]) => {actions: string[], to?: Point}} request */
  function send(request) {
    queue = queue
      .then(async () => {
        if (!attempt?.result)
          draw(await judge({ step: move.step, odds, ...request(attempt?.actions ?? []) }));
      })
      .catch((error) => void fill(verdict, capital(error.message)));
  }

  const act = (/** @type {string} */ action) => send((sofar) => ({ actions: [...sofar, action] }));

  function again() {
    [attempt, odds] = [undefined, true];
    send(() => ({ actions: [] }));
  }

  /** @param {Attempt} judged */
  function draw(judged) {
    const picture = pictureOf((attempt = judged).frame);
    const { result, words, choices } = judged;
    board.draw(picture);
    fill(status, ...statusItems(theme, picture.status, 0));
    if (!pad.children.length)
      fill(pad, ...choices.map((each) => button(capital(each), null, () => act(each))));
    pad.hidden = Boolean(result);
    fill(verdict, inTheme(theme, words)).className = `judgement ${result}`;
    const answer = result === "good" ? "Back to the review" : "Show the answer";
    fill(
      next,
      result === "bad" && button("Try again", "again", again, { class: "primary" }),
      button(answer, "eye", () => leave(true), { class: result === "good" && "primary" }),
      result !== "good" && button("Not now", null, () => leave(false)),
    );
    if (result) next.querySelector("button")?.focus({ preventScroll: true });
  }

  board.element.addEventListener("click", (event) => {
    const to = /** @type {Point} */ (board.pointAt(event).map(Math.round));
    if (board.holds(to)) send((actions) => ({ actions, to }));
  });
  onKeys(signal, (key) => attempt && Object.hasOwn(attempt.keys, key) && (act(attempt.keys[key]), true));
  fill(verdict, html("span", { class: "muted waiting" }, "Setting up the position"));
  fill(
    next,
    button("Not now", null, () => leave(false)),
  );
  send(() => ({ actions: [] }));
  const task = `On ${move.when}, “${move.action}” was played here. Find something better.`;
  const side = html("div", {}, html("h2", {}, "Retry"), html("p", {}, task), status, verdict, pad, next);
  return html("section", { class: "retry card", tabindex: -1 }, board.element, side);
}
