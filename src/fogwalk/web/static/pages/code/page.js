/** The Code page: write a bot, watch it, and compare it with the built-in bots. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { chosenRules, linkTo, newSeed, settleLink, setupOf, visit } from "fogwalk/app/links.js";
import { tell } from "fogwalk/app/messages.js";
import { packed, unpacked } from "fogwalk/app/packing.js";
import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { output } from "fogwalk/pages/code/output.js";
import { runner } from "fogwalk/pages/code/runner.js";
import { withPlainNewlines } from "fogwalk/pages/code/text_files.js";
import { keepEarlier, read, write } from "fogwalk/pages/code/work.js";
import { workbench } from "fogwalk/pages/code/workbench.js";
import { button, html, select } from "fogwalk/ui/dom.js";
import { called, figure } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Context, Query } from "fogwalk/app/links.js" */

const GAME_COUNTS = ["20", "100", "200", "500", "1000"];

/** @param {Context} context */
export async function codePage({ site, query: given, signal }) {
  const rules = chosenRules(site.rules, given.rules ?? "classic");
  /** @type {Query} */
  const query = { rules: rules.name, seed: newSeed(), ...given };
  if (rules.players > 1) query.rival ??= rules.bots[0];
  else delete query.rival;
  const linked = query.code ? withPlainNewlines(await unpacked(query.code, "the code")) : undefined;
  const [starter, track] = await Promise.all([
    ask("starter", { setup: setupOf(query) }),
    trackOf(query.track),
  ]);
  const key = track ? `lessons-${track.name}` : starter.kind;
  const bench = await workbench({
    key,
    name: track?.file ?? "my_bot.py",
    starter: starter.source,
    linked,
    onRun: watch,
    signal,
  });
  if (signal.aborted) return html("div");
  settleLink(linkTo("code", query));
  const python = runner(signal, linked !== undefined);
  const shown = output(bench, python, { rules, rival: query.rival, signal }, firstView(rules, starter));
  let games = rules.deadly ? "200" : "20"; // a maze takes far longer

  /** @param {string} seed */
  function setSeed(seed) {
    query.seed = seed;
    settleLink(linkTo("code", query));
  }

  function watch() {
    shown.watch(setupOf(query));
  }

  function newWorld() {
    delete query.world;
    setSeed(newSeed());
    watch();
  }

  async function copyLink() {
    const code = await packed(bench.editor.text());
    const link = new URL(linkTo("code", { ...query, track: "", code }), location.href).href;
    try {
      await navigator.clipboard.writeText(link);
      tell("The link to this code and this world is copied.");
    } catch {
      prompt("The link to this code:", link); // a shared server is not https, so it has no clipboard
    }
  }

  function adopt() {
    keepEarlier(key, read("file", key) ?? "", "Before you copied code from a link");
    write("file", key, bench.editor.text());
    change({ code: "" });
  }

  const change = (/** @type {Query} */ changes) => visit(linkTo("code", { ...query, ...changes }));
  const playBy = (/** @type {string} */ name) => visit(linkTo("code", { rules: name, code: query.code }));
  /** @type {(names: string[], text?: (name: string) => string) => [string, string][]} */
  const named = (names, text = String) => names.map((name) => [name, text(name)]);
  const counts = named(GAME_COUNTS, (count) => figure(+count));
  const heading = html(
    "div",
    { class: "heading" },
    html("h1", {}, "Code"),
    select("Rules", named(site.rules.map((each) => each.name)), rules.name, playBy),
    query.rival && select("Against", named(rules.bots, called), query.rival, (rival) => change({ rival })),
    html("div", { class: "tools" }, button("Copy link", "link", copyLink)),
  );
  const notice = html(
    "div",
    { class: "notice linked" },
    html("p", {}, "This code came in a link. It runs only if you ask, and your own code is untouched."),
    html(
      "div",
      { class: "row" },
      button("Edit a copy", "pencil", adopt),
      button("Back to my code", null, () => change({ code: "" })),
    ),
  );
  const controls = html(
    "div",
    { class: "row run-bar" },
    button("Run", "play", watch, { class: "primary", title: "Ctrl+Enter" }),
    button("New world", "dice", newWorld),
    python.stopButton,
    html(
      "div",
      { class: "row many" },
      select("Games", counts, games, (count) => (games = count)),
      button("Compare", "chart", () => shown.compare(setupOf(query), +games, setSeed)),
    ),
  );
  const columns = html(
    "div",
    { class: "columns" },
    bench.element,
    html("div", { class: "part" }, controls, shown.element),
  );
  return html("div", { class: "page code-page" }, heading, linked !== undefined && notice, columns);
}

/**
 * The track of lessons whose file is to be played.
 * @param {string} [name]
 */
async function trackOf(name) {
  if (!name) return undefined;
  const { tracks } = await ask("list_lessons");
  const track = tracks.find((/** @type {{name: string}} */ each) => each.name === name);
  if (!track) throw new Refusal("There is no such track of lessons.", 404);
  return track;
}

/**
 * The world, and what a bot needs to know to play in it.
 * @param {Rules} rules
 * @param {{picture: object, percept: string}} starter
 */
function firstView({ theme, about, actions }, { picture, percept }) {
  const board = new Board(theme, { label: "The world" });
  board.draw(pictureOf(picture));
  const facts = html(
    "div",
    { class: "part" },
    about && html("p", {}, about),
    html("h3", {}, "Your bot senses"),
    html("p", {}, html("code", {}, percept)),
    html("h3", {}, "It answers with one of"),
    html("p", { class: "row" }, ...actions.map((action) => html("code", {}, `"${action}"`))),
  );
  const advice = "Run plays this world step by step. Compare plays many, beside the built-in bots.";
  return html("div", { class: "first-view" }, board.element, facts, html("p", { class: "muted" }, advice));
}
