/** Some recorded games, one of them in the viewer. */

import { fill, html, select } from "./dom.js";
import { viewer } from "./viewer.js";
import { called, figure, outcomeWords } from "./words.js";

/** @import { Child } from "./dom.js" */
/** @import { Showing } from "./viewer.js" */
/** @typedef {{name: string, bot: string, outcome: string, score: number}} Listing */

/**
 * @template {Listing} Game
 * @param {{games: Game[], note: string}} shelf
 * @param {(game: Game) => Promise<Showing>} load
 * @param {AbortSignal} signal
 * @param {Child[]} tools  for the end of the heading
 */
export function library({ games, note }, load, signal, ...tools) {
  const [title, stage] = [html("h1", {}, "Replay"), html("div")];
  let current = new AbortController();

  /** @param {Game} game */
  async function open(game) {
    current.abort();
    const own = AbortSignal.any([signal, (current = new AbortController()).signal]);
    fill(stage, html("p", { class: "muted waiting" }, "Playing the game again"));
    try {
      const showing = await load(game);
      if (own.aborted) return;
      fill(title, showing.film.name || "Replay", " ", html("small", {}, showing.film.rules));
      fill(stage, viewer([showing], own).element);
    } catch (error) {
      if (!own.aborted) fill(stage, html("p", { class: "card" }, /** @type {Error} */ (error).message));
    }
  }

  const entries = games.map(({ name, bot, outcome, score }, index) => {
    const text = `${index + 1}. ${name}: ${called(bot)} ${outcomeWords(outcome)}, ${figure(score)}`;
    return /** @type {[string, string]} */ ([String(index), text]);
  });
  const picker = games.length > 1 && select("Game", entries, "0", (index) => open(games[+index]));
  games.length ? open(games[0]) : fill(stage, html("p", { class: "card" }, "There are no games to show."));
  const heading = html(
    "div",
    { class: "heading" },
    title,
    picker,
    tools.length > 0 && html("div", { class: "tools" }, ...tools),
  );
  return html("div", { class: "page" }, heading, note && html("p", { class: "muted" }, note), stage);
}
