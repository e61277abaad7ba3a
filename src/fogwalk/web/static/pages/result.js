/** How a person's game ended, and what to do next. */

import { art, button, faceOf, html, keep } from "../dom.js";
import { visit } from "../files.js";
import { linkTo } from "../links.js";
import { isTiled, marksAt } from "../picture.js";
import { capital, counted, figure, inTheme } from "../words.js";

/** @import { Game } from "../game.js" */
/** @import { Picture } from "../picture.js" */

/**
 * @param {Game} game
 * @param {string} theme
 * @param {HTMLElement[]} next  buttons for other games
 */
export function resultCard(game, theme, next) {
  const { truth, record } = /** @type {NonNullable<Game["end"]>} */ (game.end);
  const seat = game.players.length - 1;
  const { outcome, score, steps } = game.players[seat];
  const rival = game.query.rival === "expert" ? "The expert" : capital(game.query.rival ?? "");
  const [picture, headline] = outcome === "died" ? death(truth, seat) : ending(game, theme, rival);
  const detail = seat ? rivalsFate(game, truth, rival) : `Score ${figure(score)}.`;

  function review() {
    keep("shelf", { games: [{ name: "", bot: "you", outcome, score, record, seat }], note: "" });
    visit(linkTo("replay"));
  }

  const title = html("h2", {}, inTheme(theme, headline));
  const figures = html("p", { class: "muted" }, `${counted(steps, seat ? "move" : "step")}. ${detail}`);
  const label = isTiled(theme) ? "Review the game" : "See where the energy went";
  const buttons = html(
    "div",
    { class: "stack" },
    button(label, "chart", review, { class: "primary" }),
    ...next,
  );
  return html("div", { class: "result" }, art(theme, picture), title, figures, buttons);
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
 */
function death(truth, seat) {
  const [x, y] = truth.pieces[seat];
  const marks = marksAt(truth.marks, [x, y]);
  if (marks.includes("pit")) return ["pit", "You fell into a pit"];
  return marks.includes("wumpus") ? ["wumpus", "The wumpus got you"] : ["fallen", "You drove off the board"];
}

/**
 * @param {Game} game
 * @param {string} theme
 * @param {string} rival
 */
function ending({ players, actions, query }, theme, rival) {
  const { outcome } = players[players.length - 1];
  if (outcome === "won")
    return isTiled(theme) ? ["gold", "You brought the gold home"] : ["goal", "You reached the goal"];
  if (outcome === "lost") return [faceOf(theme, 0, [query.rival]), `${rival} got the paycheck`];
  if (outcome === "draw") return ["start", "Nobody gets paid"];
  if (outcome === "left") return ["start", "You left empty-handed"];
  if (actions.at(-1) === "stop") return ["goal", "You stopped short of the goal"];
  return theme === "maze" ? ["recharger", "The battery is flat"] : ["fallen", "You ran out of steps"];
}
