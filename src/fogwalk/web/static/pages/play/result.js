/** How a person's game ended, and what to do next. */

import { linkTo, visit } from "fogwalk/app/links.js";
import { marksAt } from "fogwalk/board/picture.js";
import { art, button, faceOf, html } from "fogwalk/ui/dom.js";
import { keep } from "fogwalk/ui/storage.js";
import { capital, counted, figure, inTheme } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Game } from "fogwalk/pages/play/live_game.js" */
/** @import { Picture } from "fogwalk/board/picture.js" */

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {HTMLElement[]} next  buttons for other games
 */
export function resultCard(game, rules, next) {
  const { theme } = rules;
  const { truth, record } = /** @type {NonNullable<Game["end"]>} */ (game.end);
  const seat = game.players.length - 1;
  const { outcome, score, steps } = game.players[seat];
  const rival = game.query.rival === "expert" ? "The expert" : capital(game.query.rival ?? "");
  const [picture, headline] = outcome === "died" ? death(truth, seat, rules) : ending(game, rules, rival);
  const detail = seat ? rivalsFate(game, truth, rival) : `Score ${figure(score)}.`;

  function review() {
    keep("games", { games: [{ name: "", bot: "you", outcome, score, record, seat }], note: "" });
    visit(linkTo("replay"));
  }

  const title = html("h2", {}, inTheme(theme, headline));
  const figures = html("p", { class: "muted" }, `${counted(steps, seat ? "move" : "step")}. ${detail}`);
  const buttons = html(
    "div",
    { class: "stack" },
    button(rules.reviewLabel, "chart", review, { class: "primary" }),
    ...next,
  );
  return html("div", { class: "result", tabindex: -1 }, art(theme, picture), title, figures, buttons);
}

/**
 * What became of the rival, unless the headline says it.
 * @param {Game} game
 * @param {Picture} truth
 * @param {string} rival
 */
function rivalsFate({ players: [theirs, ours], picture }, truth, rival) {
  const isTaken = (/** @type {Picture} */ { marks }) => [...marks.values()].join().includes("taken-gold");
  const holds = isTaken(truth) && !isTaken(picture);
  if (theirs.outcome === "died") return `${rival} died${holds ? " with the paycheck" : ""}.`;
  if (ours.outcome !== "died") return "";
  return theirs.outcome === "won" ? `${rival} got the paycheck.` : `${rival} was not paid either.`;
}

/**
 * @param {Picture} truth
 * @param {number} seat
 * @param {Rules} rules
 */
function death(truth, seat, { pitKills, paintOnce }) {
  const [x, y] = truth.pieces[seat];
  const marks = marksAt(truth.marks, [x, y]);
  const wumpus = paintOnce.includes("wumpus") ? "The wumpus" : "A wumpus";
  if (marks.includes("pit") && pitKills) return ["pit", "You fell into a pit"];
  return marks.includes("wumpus") ? ["wumpus", `${wumpus} got you`] : ["fallen", "You drove off the board"];
}

/**
 * @param {Game} game
 * @param {Rules} rules
 * @param {string} rival
 */
function ending({ players, actions, query, picture }, { theme, victory, lowestScore: lowest }, rival) {
  const { outcome } = players[players.length - 1];
  if (outcome === "won") return victory;
  if (outcome === "lost") return [faceOf(theme, 0, [query.rival]), `${rival} got the paycheck`];
  if (outcome === "draw") return ["start", "Nobody gets paid"];
  if (outcome === "left") return ["start", "You left empty-handed"];
  if (actions.at(-1) === "stop") return ["goal", "You stopped short of the goal"];
  if (lowest !== null && players[0].score < lowest) return ["fallen", "Your score fell too low"];
  return "battery" in picture.status
    ? ["recharger", "The battery is flat"]
    : ["fallen", "You ran out of steps"];
}
