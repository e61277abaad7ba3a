/** Some recorded games, one of them in the viewer. */

import { fill, html, select } from "fogwalk/ui/dom.js";
import { called, figure, outcomeWords } from "fogwalk/ui/words.js";
import { viewer } from "fogwalk/viewer/viewer.js";

/** @import { Child } from "fogwalk/ui/dom.js" */
/** @import { ShownGame } from "fogwalk/viewer/viewer.js" */
/** @typedef {{name: string, bot: string, outcome: string, score: number}} Listing */

/**
 * @template {Listing} Game
 * @param {{games: Game[], note: string}} list
 * @param {(game: Game) => Promise<ShownGame>} load
 * @param {AbortSignal} signal
 * @param {Child[]} tools  for the end of the heading
 */
export function gameList({ games, note }, load, signal, ...tools) {
  const [title, stage] = [html("h1", {}, "Replay"), html("div")];
  let current = new AbortController();

  /** @param {Game} game */
  async function open(game) {
    current.abort();
    const own = AbortSignal.any([signal, (current = new AbortController()).signal]);
    fill(stage, html("p", { class: "muted waiting" }, "Playing the game again"));
    try {
      const shown = await load(game);
      if (own.aborted) return;
      fill(title, shown.replay.name || "Replay", " ", html("small", {}, shown.replay.rules));
      fill(stage, viewer([shown], own).element);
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
