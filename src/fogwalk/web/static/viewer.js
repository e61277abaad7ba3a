/** The replay of one game, or of two side by side. The site and the offline file both show this. */

import { analysisPanel } from "./analysis.js";
import { Board } from "./board.js";
import { art, button, faceOf, fill, html } from "./dom.js";
import { isTiled, seeker } from "./picture.js";
import { transport } from "./transport.js";
import { boardKey, called, capital, counted, figure, inTheme, outcomeWords, statusItems } from "./words.js";

/** @import { Analysis } from "./analysis.js" */
/** @import { Frame } from "./picture.js" */
/** @typedef {{name: string, outcome: string, score: number, steps: number, fault?: string, hinted?: boolean}} Player */

/**
 * @typedef {object} Film
 * @property {string} rules
 * @property {string} theme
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
 * @typedef {object} Showing
 * @property {Film} film
 * @property {Promise<Analysis | null>} analysis  may come well after the film
 * @property {number} seat  whom the analysis is of
 */

const TRUTH = -1;

/**
 * @param {Showing[]} showings
 * @param {AbortSignal} signal
 */
export function viewer(showings, signal) {
  const { film } = showings[0];
  const length = Math.max(...showings.map((showing) => showing.film.length));
  const controls = transport(
    length,
    isTiled(film.theme) ? 3 : film.theme === "mouse" ? 10 : 30,
    show,
    signal,
  );
  const reports = showings.map((showing, index) =>
    report(showing, { ...controls, revisit: (step) => revisit(index, step) }, showings.length > 1),
  );
  const panes =
    showings.length === 1
      ? [
          pane(showings[0], [TRUTH], reports[0]),
          pane(showings[0], [...film.players.keys(), TRUTH], reports[0]),
        ]
      : showings.map((showing, index) => pane(showing, [0, TRUTH], reports[index]));

  /** @param {number} step */
  function show(step) {
    for (const part of [...panes, ...reports]) part.show(step);
  }

  /**
   * Go to a slip, as the player who made it saw things.
   * @param {number} index  of the game
   * @param {number} step
   */
  function revisit(index, step) {
    controls.seek(step);
    const { turnTo, element } = panes[showings.length === 1 ? 1 : index];
    turnTo(showings[index].seat);
    element.scrollIntoView({ block: "nearest" }); // on a phone the slips are a screen below the board
  }

  const element = html(
    "div",
    { class: "viewer" },
    html(
      "div",
      { class: showings.length === 1 ? "stage lone-game" : "stage" },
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
 * @param {Showing} showing
 * @param {number[]} views  seats, or TRUTH
 * @param {ReturnType<typeof report>} about
 */
function pane({ film, seat }, views, about) {
  const { theme, stride, players } = film;
  const reels = new Map(views.map((view) => [view, seeker(view === TRUTH ? film.truth : film.views[view])]));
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
    const index = step >= film.length ? film.truth.length - 1 : Math.floor(step / stride);
    const picture = /** @type {ReturnType<typeof seeker>} */ (reels.get(view))(index);
    const slip = about.slipAt(step);
    const showsSlip = slip && (view === seat || view === TRUTH);
    const label = slip && slip.route.length < 2 ? slip.better : "";
    board.draw(picture, showsSlip ? { better: { route: slip.route, label } } : {});
    tabs.forEach((tab, at) => (tab.ariaPressed = String(views[at] === view)));
    fill(status, ...statusItems(theme, picture.status, film.truth[0].status.battery));
    key.textContent = boardKey(theme, picture);
    reason.textContent = showsSlip ? inTheme(theme, `${capital(slip.verdict)}. ${slip.why}`) : "";
    text.textContent = view === TRUTH ? nextAction(film, index, step) : inTheme(theme, picture.text);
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
 * @param {Film} film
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
 * How a game ended and, once it has come, the analysis. A person who did not win is shown the worst slip.
 * @param {Showing} showing
 * @param {{seek: (step: number) => void, revisit: (step: number) => void, redraw: () => void}} controls
 * @param {boolean} compact
 */
function report({ film, analysis, seat }, controls, compact) {
  const waiting = html("p", { class: "muted waiting" }, "Going over the game");
  const thinned = film.stride > 1 && `This game is long, so the board moves ${film.stride} steps at a time.`;
  const results = film.players.map((player, index) => playerResult(film, player, index));
  const element = html(
    "section",
    { class: "card" },
    ...results,
    thinned && html("p", { class: "muted" }, thinned),
    waiting,
  );
  /** @type {Analysis | null} */
  let found = null;
  /** @type {ReturnType<typeof analysisPanel> | undefined} */
  let panel;
  let hasMoved = false;
  const { name, outcome } = film.players[seat];
  analysis.then(
    (answer) => {
      found = answer;
      panel = answer
        ? analysisPanel(answer, film.theme, controls.seek, controls.revisit, compact)
        : undefined;
      waiting.replaceWith(
        panel?.element ?? html("p", { class: "muted" }, "This game is beyond the review here."),
      );
      const asksWhy = name === "you" && outcome !== "won" && !hasMoved;
      if (asksWhy && panel?.worstStep !== undefined) controls.revisit(panel.worstStep);
      else controls.redraw();
    },
    (error) => waiting.replaceWith(html("p", { class: "muted" }, `There is no analysis: ${error.message}`)),
  );
  return {
    element,
    /** @param {number} step */
    show(step) {
      hasMoved ||= step > 0;
      panel?.show(step);
    },
    slipAt: (/** @type {number} */ step) =>
      film.stride > 1 ? undefined : found?.slips.find((slip) => slip.step === step),
  };
}

/**
 * @param {Film} film
 * @param {Player} player
 * @param {number} seat
 */
function playerResult({ theme, players, actions }, { name, outcome, score, steps, fault }, seat) {
  const names = players.map((each) => each.name);
  const face = art(theme, faceOf(theme, seat, names));
  const figures =
    theme === "office" ? counted(steps, "move") : `score ${figure(score)} in ${counted(steps, "step")}`;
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
