/** One board of a replay, with its caption. */

import { Board } from "fogwalk/board/board.js";
import { seeker } from "fogwalk/board/picture.js";
import { button, fill, html } from "fogwalk/ui/dom.js";
import { boardKey, called, figure, inTheme, statusItems } from "fogwalk/ui/words.js";

/** @import { Point } from "fogwalk/board/picture.js" */
/** @import { Player, Replay, ShownGame } from "fogwalk/viewer/viewer.js" */
/** @typedef {{words: Node, better?: {route: Point[], label: string}}} Remark */

export const TRUTH = -1;

/**
 * @param {ShownGame} game
 * @param {number[]} views  seats, or TRUTH, between which the board can be switched
 * @param {(step: number) => Remark | undefined} remarkAt  what the review or the audit says of a step
 */
export function pane({ replay, seat }, views, remarkAt) {
  const { theme, stride, players } = replay;
  const seekers = new Map(
    views.map((view) => [view, seeker(view === TRUTH ? replay.truth : replay.views[view])]),
  );
  const title = (/** @type {number} */ view) =>
    view === TRUTH ? "The truth" : knowledgeTitle(players[view]);
  const board = new Board(theme, { label: title(views[0]), names: players.map(({ name }) => name) });
  const [status, text] = [html("dl", { class: "status" }), html("p", { class: "notes" })];
  const [key, reason] = [html("p", { class: "key muted small" }), html("div", { class: "reason" })];
  let [view, step] = [views[0], 0];

  /** @param {number} next */
  function turnTo(next) {
    [view, board.label] = [next, title(next)];
    show(step);
  }

  /** @param {number} next */
  function show(next) {
    step = next;
    const index = step >= replay.length ? replay.truth.length - 1 : Math.floor(step / stride);
    const picture = /** @type {ReturnType<typeof seeker>} */ (seekers.get(view))(index);
    const remark = view === seat || view === TRUTH ? remarkAt(step) : undefined;
    board.draw(picture, { better: remark?.better });
    tabs.forEach((tab, at) => (tab.ariaPressed = String(views[at] === view)));
    fill(status, ...statusItems(theme, picture.status, replay.truth[0].status.battery));
    key.textContent = boardKey(picture, replay.heatKey);
    fill(reason, tabs.length > 0 && remark?.words);
    text.textContent = view === TRUTH ? nextAction(replay, index, step) : inTheme(theme, picture.text);
  }

  const tabs = views.length > 1 ? views.map((each) => button(title(each), null, () => turnTo(each))) : [];
  const heading = tabs.length ? html("div", { class: "tabs" }, ...tabs) : html("h2", {}, title(view));
  const caption = html("div", { class: "caption" }, reason, status, text, key);
  return { element: html("section", { class: "pane" }, heading, board.element, caption), show, turnTo };
}

/** @param {Player} player */
function knowledgeTitle({ name, hinted }) {
  return `What ${called(name)} ${hinted || name === "you" ? "could know" : "knows"}`;
}

/**
 * @param {Replay} replay
 * @param {number} index
 * @param {number} step
 */
function nextAction({ actions, turns, players, length, stride }, index, step) {
  if (step >= length)
    return players[0].outcome === "unfinished" ? "The record ends here." : "The game is over.";
  if (!turns.length || stride > 1) return `Next is move ${figure(index * stride + 1)}: ${actions[index]}`;
  const move = turns.filter((seat, at) => at <= index && seat === turns[index]).length;
  return `Next is move ${move} by ${called(players[turns[index]].name)}: ${actions[index]}`;
}
