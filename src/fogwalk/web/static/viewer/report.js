/** The card beside a replay: how the game ended, the audit and, once it has come, the review. */

import { art, button, faceOf, html } from "fogwalk/ui/dom.js";
import { called, capital, counted, figure, inTheme, outcomeWords } from "fogwalk/ui/words.js";
import { reviewPanel } from "fogwalk/viewer/review.js";
import { auditPanel, counterExample } from "fogwalk/viewer/trace.js";

/** @import { Remark } from "fogwalk/viewer/pane.js" */
/** @import { MarkedMove, Review } from "fogwalk/viewer/review.js" */
/** @import { Player, Replay, ShownGame } from "fogwalk/viewer/viewer.js" */

/**
 * @typedef {object} Controls
 * @property {(step: number) => void} seek
 * @property {(step: number) => void} revisit  as the player saw things
 * @property {(step: number | null) => void} open  at this step, unless the visitor has moved on
 * @property {(move: MarkedMove) => Promise<boolean>} retry  says whether to show the answer afterwards
 */

/**
 * A person is asked to find a better move before being told it.
 * @param {ShownGame} game
 * @param {Controls} controls
 * @param {boolean} compact
 */
export function report({ replay, review, seat, judge }, controls, compact) {
  const { theme, stride, audit } = replay;
  const waiting = html("p", { class: "muted waiting" }, "Going over the game");
  const thinned = stride > 1 && `This game is long, so the board moves ${stride} steps at a time.`;
  const element = html(
    "section",
    { class: "card" },
    ...replay.players.map((player, index) => playerResult(replay, player, index)),
    thinned && html("p", { class: "muted" }, thinned),
    audit && seat === 0 && auditPanel(audit, theme, controls.revisit),
    waiting,
  );
  /** @type {MarkedMove[]} */
  let slips = [];
  /** @type {Set<MarkedMove>} those whose answers are held back */
  let secrets = new Set();
  /** @type {ReturnType<typeof reviewPanel> | undefined} */
  let panel;

  /** @param {Review | null} found */
  function receive(found) {
    slips = found?.slips ?? [];
    if (judge && replay.players[seat].name === "you") secrets = new Set(slips.filter((move) => move.better));
    if (found) panel = reviewPanel(found, theme, controls, secrets, compact);
    waiting.replaceWith(panel?.element ?? html("p", { class: "muted" }, "This game has no review here."));
    controls.open(found?.opensAt ?? null);
  }

  /** @param {MarkedMove} move */
  function reveal(move) {
    secrets.delete(move);
    controls.revisit(move.step);
  }

  /**
   * @param {MarkedMove} move
   * @returns {Remark}
   */
  function remarkOn(move) {
    const isSecret = secrets.has(move);
    const retry = async () => (await controls.retry(move)) && reveal(move);
    const offers = [
      judge && move.better && button("Retry this move", "again", retry, { class: isSecret && "primary" }),
      isSecret && button("Show the answer", "eye", () => reveal(move)),
    ];
    const why = isSecret ? "Can you find something better?" : inTheme(theme, move.why);
    const sentence = html("p", {}, html("b", {}, `${capital(move.verdict)}: ${move.action}. `), why);
    const words = html("div", {}, sentence, html("div", { class: "choices" }, ...offers));
    if (isSecret || !move.better) return { words };
    return { words, better: { route: move.route, label: move.route.length < 2 ? move.better : "" } };
  }

  /**
   * @param {number} step
   * @returns {Remark | undefined}
   */
  function remarkAt(step) {
    if (stride > 1) return undefined;
    const move = slips.find((each) => each.step === step);
    const remark = move && remarkOn(move);
    const finding = seat === 0 && audit?.findings.find((each) => each.step === step);
    if (!finding) return remark;
    const why = html("p", {}, html("b", {}, `${capital(finding.heading)}. `), inTheme(theme, finding.why));
    return { ...remark, words: html("div", {}, why, counterExample(finding, theme), remark?.words) };
  }

  review.then(receive, (error) =>
    waiting.replaceWith(html("p", { class: "muted" }, `There is no review: ${error.message}`)),
  );
  return { element, remarkAt, show: (/** @type {number} */ step) => panel?.show(step) };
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
