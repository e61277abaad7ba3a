/** The replay of one game, or of two side by side. The site and the offline file both show this. */

import { Board } from "fogwalk/board/board.js";
import { seeker } from "fogwalk/board/picture.js";
import { art, button, faceOf, fill, html } from "fogwalk/ui/dom.js";
import {
  boardKey,
  called,
  capital,
  counted,
  figure,
  inTheme,
  outcomeWords,
  statusItems,
} from "fogwalk/ui/words.js";
import { playback } from "fogwalk/viewer/playback.js";
import { reviewPanel } from "fogwalk/viewer/review.js";

/** @import { Review } from "fogwalk/viewer/review.js" */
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
 */

/**
 * @typedef {object} ShownGame
 * @property {Replay} replay
 * @property {Promise<Review | null>} review  may come well after the replay
 * @property {number} seat  whom the review is of
 */

const TRUTH = -1;

/**
 * @param {ShownGame[]} games
 * @param {AbortSignal} signal
 */
export function viewer(games, signal) {
  const { replay } = games[0];
  const length = Math.max(...games.map((game) => game.replay.length));
  const controls = playback(length, replay.speed, show, signal);
  const reports = games.map((game, index) =>
    report(game, { ...controls, revisit: (step) => revisit(index, step) }, games.length > 1),
  );
  const panes =
    games.length === 1
      ? [pane(games[0], [TRUTH], reports[0]), pane(games[0], [...replay.players.keys(), TRUTH], reports[0])]
      : games.map((game, index) => pane(game, [0, TRUTH], reports[index]));

  /** @param {number} step */
  function show(step) {
    for (const part of [...panes, ...reports]) part.show(step);
  }

  /**
   * Go to a move, as the player who made it saw things.
   * @param {number} index  of the game
   * @param {number} step
   */
  function revisit(index, step) {
    controls.seek(step);
    const { turnTo, element } = panes[games.length === 1 ? 1 : index];
    turnTo(games[index].seat);
    element.scrollIntoView({ block: "nearest" }); // on a phone the slips are a screen below the board
  }

  const element = html(
    "div",
    { class: "viewer" },
    html(
      "div",
      { class: games.length === 1 ? "stage lone-game" : "stage" },
      ...panes.map((part) => part.element),
      controls.element,
    ),
    html("div", { class: "reports" }, ...reports.map((part) => part.element)),
  );
  controls.seek(0);
  return { element, play: controls.play };
}

/**
 * A board with its caption, which can be switched between some points of view.
 * @param {ShownGame} game
 * @param {number[]} views  seats, or TRUTH
 * @param {ReturnType<typeof report>} about
 */
function pane({ replay, seat }, views, about) {
  const { theme, stride, players } = replay;
  const seekers = new Map(
    views.map((view) => [view, seeker(view === TRUTH ? replay.truth : replay.views[view])]),
  );
  const title = (/** @type {number} */ view) =>
    view === TRUTH ? "The truth" : knowledgeTitle(players[view]);
  const board = new Board(theme, { label: title(views[0]), names: players.map(({ name }) => name) });
  const [status, text] = [html("dl", { class: "status" }), html("p", { class: "notes" })];
  const [key, reason] = [html("p", { class: "key muted small" }), html("p", { class: "reason" })];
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
    const move = about.markedAt(step);
    const showsMarked = move && (view === seat || view === TRUTH);
    const label = move && move.route.length < 2 ? move.better : "";
    board.draw(picture, showsMarked ? { better: { route: move.route, label } } : {});
    tabs.forEach((tab, at) => (tab.ariaPressed = String(views[at] === view)));
    fill(status, ...statusItems(theme, picture.status, replay.truth[0].status.battery));
    key.textContent = boardKey(picture, replay.heatKey);
    reason.textContent = showsMarked ? inTheme(theme, `${capital(move.verdict)}. ${move.why}`) : "";
    text.textContent = view === TRUTH ? nextAction(replay, index, step) : inTheme(theme, picture.text);
  }

  const tabs = views.length > 1 ? views.map((each) => button(title(each), null, () => turnTo(each))) : [];
  const heading = tabs.length ? html("div", { class: "tabs" }, ...tabs) : html("h2", {}, title(view));
  const element = html(
    "section",
    { class: "pane" },
    heading,
    board.element,
    html("div", { class: "caption" }, reason, status, text, key),
  );
  return { element, show, turnTo };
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
  if (!turns.length || stride > 1) return `Next is step ${figure(index * stride + 1)}: ${actions[index]}`;
  const move = turns.filter((seat, at) => at <= index && seat === turns[index]).length;
  return `Next is move ${move} by ${called(players[turns[index]].name)}: ${actions[index]}`;
}

/**
 * How a game ended and, once it has come, the review. A person who did not win is shown the worst move.
 * @param {ShownGame} game
 * @param {{seek: (step: number) => void, revisit: (step: number) => void, redraw: () => void}} controls
 * @param {boolean} compact
 */
function report({ replay, review, seat }, controls, compact) {
  const waiting = html("p", { class: "muted waiting" }, "Going over the game");
  const thinned =
    replay.stride > 1 && `This game is long, so the board moves ${replay.stride} steps at a time.`;
  const results = replay.players.map((player, index) => playerResult(replay, player, index));
  const element = html(
    "section",
    { class: "card" },
    ...results,
    thinned && html("p", { class: "muted" }, thinned),
    waiting,
  );
  /** @type {Review | null} */
  let found = null;
  /** @type {ReturnType<typeof reviewPanel> | undefined} */
  let panel;
  let hasMoved = false;
  const { name, outcome } = replay.players[seat];
  review.then(
    (answer) => {
      found = answer;
      panel = answer
        ? reviewPanel(answer, replay.theme, controls.seek, controls.revisit, compact)
        : undefined;
      waiting.replaceWith(
        panel?.element ?? html("p", { class: "muted" }, "This game is beyond the review here."),
      );
      const asksWhy = name === "you" && outcome !== "won" && !hasMoved;
      if (asksWhy && panel?.worstStep !== undefined) controls.revisit(panel.worstStep);
      else controls.redraw();
    },
    (error) => waiting.replaceWith(html("p", { class: "muted" }, `There is no review: ${error.message}`)),
  );
  return {
    element,
    /** @param {number} step */
    show(step) {
      hasMoved ||= step > 0;
      panel?.show(step);
    },
    markedAt: (/** @type {number} */ step) =>
      replay.stride > 1 ? undefined : found?.slips.find((move) => move.step === step),
  };
}

/**
 * @param {Replay} replay
 * @param {Player} player
 * @param {number} seat
 */
function playerResult({ theme, scored, players, actions }, { name, outcome, score, steps, fault }, seat) {
  const names = players.map((each) => each.name);
  const face = art(theme, faceOf(theme, seat, names));
  const figures = scored ? `score ${figure(score)} in ${counted(steps, "step")}` : counted(steps, "move");
  const ending =
    outcome === "exhausted" && actions.at(-1) === "stop" ? "stopped short" : outcomeWords(outcome);
  const words = html(
    "div",
    {},
    html("h2", {}, name === "you" ? "You" : called(name)),
    html("p", {}, html("b", {}, ending), `, ${figures}`),
  );
  return html("div", { class: "player" }, face, words, fault && html("pre", {}, fault));
}
