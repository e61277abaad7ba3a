/** Some recorded games, one of them in the viewer. */

import { fill, html, select } from "fogwalk/ui/dom.js";
import { called, figure, outcomeWords } from "fogwalk/ui/words.js";
import { viewer } from "fogwalk/viewer/viewer.js";

/** @import { Child } from "fogwalk/ui/dom.js" */
/** @import { ShownGame } from "fogwalk/viewer/viewer.js" */
/** @typedef {{name: string, rules?: string, bot: string, rival?: string | null, outcome: string, score: number}} Listing */

const REMEMBER_AFTER_MS = 300; // browsers limit how often the address may change

/**
 * The address says which game is shown, and at which step, so a reload comes back to them.
 * @template {Listing} Game
 * @param {{games: Game[], note: string}} list
 * @param {(game: Game) => Promise<ShownGame>} load
 * @param {AbortSignal} signal
 * @param {(shown: () => {game: Game, step: number}) => Child[]} makeTools  for the end of the heading
 */
export function gameList({ games, note }, load, signal, makeTools = () => []) {
  const [title, stage] = [html("h1", {}, "Replay"), html("div")];
  const [page, given] = location.hash.slice(1).split("?");
  const query = new URLSearchParams(given);
  const wanted = (/** @type {string} */ key) =>
    /^\d+$/.test(query.get(key) ?? "") ? Number(query.get(key)) : undefined;
  let chosen = Math.max(0, Math.min(games.length, wanted("game") ?? 1) - 1);
  let [step, timer] = [0, 0];
  let current = new AbortController();

  function remember() {
    if (signal.aborted || location.hash.slice(1).split("?")[0] !== page) return;
    if (games.length > 1) query.set("game", String(chosen + 1));
    step ? query.set("step", String(step)) : query.delete("step");
    history.replaceState(history.state, "", `#${page}${query.size ? "?" : ""}${query}`);
  }

  /** @param {number} next */
  function onStep(next) {
    step = next;
    clearTimeout(timer);
    timer = setTimeout(remember, REMEMBER_AFTER_MS);
  }

  /**
   * @param {number} index
   * @param {number} [firstStep]
   */
  async function open(index, firstStep) {
    [chosen, step] = [index, firstStep ?? 0];
    remember();
    current.abort();
    const own = AbortSignal.any([signal, (current = new AbortController()).signal]);
    fill(stage, html("p", { class: "muted waiting" }, "Playing the game again"));
    try {
      const shown = await load(games[index]);
      if (own.aborted) return;
      fill(title, shown.replay.name || "Replay", " ", html("small", {}, shown.replay.rules));
      fill(stage, viewer([shown], own, { step: firstStep, onStep }).element);
    } catch (error) {
      if (!own.aborted) fill(stage, html("p", { class: "card" }, /** @type {Error} */ (error).message));
    }
  }

  const entries = games.map(
    (game, index) => /** @type {[string, string]} */ ([String(index), line(game, index)]),
  );
  const picker = games.length > 1 && select("Game", entries, String(chosen), (index) => open(+index));
  if (games.length) open(chosen, wanted("step"));
  else fill(stage, html("p", { class: "card" }, "There are no games to show."));
  const tools = makeTools(() => ({ game: games[chosen], step }));
  const toolbar = tools.length > 0 && html("div", { class: "tools" }, ...tools);
  const heading = html("div", { class: "heading" }, title, picker, toolbar);
  return html("div", { class: "page" }, heading, note && html("p", { class: "muted" }, note), stage);
}

/**
 * @param {Listing} game
 * @param {number} index
 */
function line({ name, rules, bot, rival, outcome, score }, index) {
  const ending = rival ? ` against ${called(rival)}` : `, ${figure(score)}`;
  return `${index + 1}. ${rules}, ${name}: ${called(bot)} ${outcomeWords(outcome)}${ending}`;
}
