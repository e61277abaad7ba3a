/** Beside the editor: one game in the viewer, or the results of many. */

import { Refusal } from "fogwalk/app/api.js";
import { speak } from "fogwalk/app/messages.js";
import { gamesToLookAt, scoreTable } from "fogwalk/pages/code/results.js";
import { shownGame } from "fogwalk/pages/replay.js";
import { STOPPED } from "fogwalk/python/python.js";
import { button, fill, html } from "fogwalk/ui/dom.js";
import { called, capital, counted, figure } from "fogwalk/ui/words.js";
import { viewer } from "fogwalk/viewer/viewer.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Query } from "fogwalk/app/links.js" */
/** @import { PendingRow, Place, Row, Summary } from "fogwalk/pages/code/results.js" */
/** @import { Problem } from "fogwalk/pages/code/workbench.js" */

/**
 * @param {Awaited<ReturnType<typeof import("fogwalk/pages/code/workbench.js").workbench>>} bench
 * @param {ReturnType<typeof import("fogwalk/pages/code/runner.js").runner>} python
 * @param {{rules: Rules, rival?: string, signal: AbortSignal}} options
 * @param {Node} first  what to show until something is run
 */
export function output(bench, python, { rules, rival, signal }, first) {
  const [progress, message] = [html("div", { class: "progress" }), html("div", { role: "status" })];
  const [game, results] = [html("div", {}, first), html("section", { class: "card results", hidden: true })];
  const back = button("Back to the results", "back", () => turnTo(results), { hidden: true });
  const element = html("div", { class: "output" }, progress, message, back, game, results);
  let [latest, shownViewer] = [0, new AbortController()];

  /** @param {HTMLElement} part */
  function turnTo(part) {
    [game.hidden, results.hidden] = [part !== game, part !== results];
    back.hidden = part === results || !results.hasChildNodes();
    if (part === results) shownViewer.abort();
  }

  /**
   * @param {string} words
   * @param {number} [share]
   */
  function showProgress(words, share) {
    fill(progress, html("progress", { value: share, "aria-label": "Progress" }), html("span", {}, words));
  }

  /**
   * Do one run, in place of any that is still going.
   * @param {string} words
   * @param {() => Promise<void>} work
   */
  async function begin(words, work) {
    const number = ++latest;
    python.interrupt();
    bench.editor.mark(null);
    fill(message);
    showProgress(words);
    element.ariaBusy = "true";
    if (element.getBoundingClientRect().top > innerHeight / 2) element.scrollIntoView(); // on a phone
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const kind = error.status === STOPPED ? "notice" : "notice bad";
      if (number === latest) message.prepend(html("p", { class: kind }, capital(error.message)));
    } finally {
      if (number === latest) [element.ariaBusy, progress.textContent] = [null, ""];
    }
  }

  /**
   * @param {{problem: Problem | null, printed?: string}} answer
   * @param {string} source
   * @param {Node | false} [more]  another button
   */
  function showProblem({ problem, printed }, source, more) {
    const words = problem && [problem.line && html("b", {}, `Line ${problem.line}: `), problem.why];
    const buttons = problem && html("div", { class: "row" }, bench.pointAt(problem.line, source), more);
    fill(
      message,
      words && html("div", { class: "notice bad code-problem" }, html("p", {}, ...words), buttons),
      printed && html("pre", { class: "notice", tabindex: 0 }, printed),
    );
  }

  /**
   * @param {Query} setup
   * @param {number} [step]  to open at; without it the game plays
   */
  function watch(setup, step, source = bench.editor.text()) {
    return begin("Your bot is playing", async () => {
      const answer = await python.call("one_game:watch", { source, setup, rival });
      showProblem(answer, source);
      if (!answer.replay) return;
      shownViewer.abort();
      shownViewer = new AbortController();
      const opensAt = step ?? answer.problem?.step;
      const games = [shownGame(answer.replay, answer.record, 0)];
      const shown = viewer(games, AbortSignal.any([signal, shownViewer.signal]), { step: opensAt ?? 0 });
      fill(game, shown.element);
      turnTo(game);
      const [{ outcome, score }] = answer.replay.players;
      speak(`Your bot has played: ${outcome}, score ${figure(score)}.`);
      if (opensAt === undefined && !matchMedia("(prefers-reduced-motion: reduce)").matches) shown.play();
    });
  }

  /**
   * @param {Query} setup
   * @param {number} games
   * @param {(seed: string) => void} onJump  is told the world that is then on the board
   */
  function compare(setup, games, onJump) {
    const source = bench.editor.text();
    const [table, lists] = [html("div", { class: "part" }), html("div", { class: "part" })];
    /** @type {(Row | PendingRow)[]} */
    let others = [];

    /** The game is played again with the code that gave these results. @param {Place} place */
    function jump({ seed, step }) {
      onJump(String(seed));
      watch({ ...setup, seed: String(seed) }, step, source);
    }

    /** @param {Summary} summary */
    function showOwn(summary) {
      if (!results.contains(table)) turnTo(fill(results, table, lists));
      fill(table, ...scoreTable(summary, others, rules, rival));
      fill(lists, ...gamesToLookAt(summary, jump));
      showProgress(`Your bot: ${figure(summary.row.games)} of ${figure(games)}`, summary.row.games / games);
    }

    /**
     * @param {string} name
     * @param {number[]} scores
     */
    function playBuiltIn(name, scores) {
      const heard = (/** @type {{played: number}} */ { played }) =>
        showProgress(`${called(name)}: ${figure(played)} of ${figure(games)}`, played / games);
      const request = { name, setup, own_scores: scores, rival };
      return python.call("many_games:play_built_in", request, heard).catch((error) => {
        if (error.status === STOPPED) throw error;
        return { name, state: error.status === 501 ? "cannot play these games in a browser" : error.message };
      });
    }

    return begin(`Playing ${counted(games, "game")}`, async () => {
      /** @type {{bots: string[]}} */
      const { bots } = await python.call("many_games:built_in_bots", { setup });
      others = bots.map((name) => ({ name, state: "not played yet" }));
      const request = { source, setup, games, rival };
      const own = await python.call(
        "many_games:play_own",
        request,
        (now) => now.summary && showOwn(now.summary),
      );
      showProblem(own, source, Boolean(own.row) && button("Show that game", "eye", () => jump(own.problem)));
      if (!own.row) return;
      showOwn(own);
      if (own.row.games < games) return; // it was too slow, or took all the memory
      for (const [index, name] of bots.entries()) {
        others[index] = await playBuiltIn(name, own.scores);
        fill(table, ...scoreTable(own, others, rules, rival));
      }
      speak(`Your bot's mean score is ${own.row.score}.`);
    });
  }

  return { element, watch, compare };
}
