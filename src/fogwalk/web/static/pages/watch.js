/** Bots play while a person looks on: one, two side by side, or two in a race. */

import { ask, Refusal } from "fogwalk/app/api.js";
import {
  chosenRules,
  copyLinkButton,
  linkTo,
  newSeed,
  settleLink,
  setupOf,
  visit,
} from "fogwalk/app/links.js";
import { saveButton, shownGame } from "fogwalk/pages/replay.js";
import { button, fill, html, select } from "fogwalk/ui/dom.js";
import { viewer } from "fogwalk/viewer/viewer.js";

/** @import { Context, Query } from "fogwalk/app/links.js" */

/** @param {Context} context */
export async function watchPage({ site, query: given, signal }) {
  const rules = chosenRules(site.rules, given.rules ?? site.ownBots[0]?.rules);
  const setup = setupOf({ ...given, rules: rules.name });
  const isUnusual = Object.keys(setup).some((key) => key !== "rules" && key !== "seed");
  /** @type {string[]} in a browser, some bots cannot play every board */
  const builtIn = site.inBrowser && isUnusual ? (await ask("list_bots", { setup })).bots : rules.bots;
  const own = site.ownBots.map((bot) => bot.name);
  const isRace = rules.players > 1;
  const first = site.ownBots.find((bot) => bot.rules === rules.name)?.name ?? builtIn[builtIn.length - 1];
  const usual = { bot: first, ...(isRace && { rival: builtIn[1] }) };
  /** @type {Query} */
  const query = { rules: rules.name, ...usual, seed: newSeed(), ...given };
  settleLink(linkTo("watch", query));

  /** @type {(names: string[]) => [string, string][]} */
  const named = (names) => names.map((name) => [name, name]);
  const bots = named([...own, ...builtIn]);
  const change = (/** @type {Query} */ changes) => visit(linkTo("watch", { ...query, ...changes }));
  const playBy = (/** @type {string} */ name) =>
    visit(linkTo("watch", { rules: name, bot: own.find((bot) => bot === query.bot) }));
  const tools = html(
    "div",
    { class: "tools" },
    button("New world", "dice", () => change({ seed: "", world: "" })),
    copyLinkButton(),
  );
  tools.append(html("a", { class: "button", href: linkTo(rules.page, setupOf(query)) }, "Play it yourself"));
  const heading = html(
    "div",
    { class: "heading" },
    html("h1", {}, "Watch"),
    select("Rules", named(site.rules.map((each) => each.name)), rules.name, playBy),
    select("Bot", bots, query.bot, (bot) => change({ bot })),
    select(
      isRace ? "Against" : "Beside",
      isRace ? bots : [["", "nobody"], ...bots],
      query.rival ?? "",
      (rival) => change({ rival }),
    ),
    tools,
  );
  const stage = html("div", {}, html("p", { class: "muted waiting" }, "The bots are thinking"));

  async function load() {
    const names = [query.bot, query.rival].filter(Boolean);
    const matches = isRace ? [names] : names.map((name) => [name]);
    const games = await Promise.all(
      matches.map((seats) => ask("watch_bots", { setup: setupOf(query), bots: seats })),
    );
    if (signal.aborted) return;
    const actions = games.length > 1 ? games.map(({ record }) => JSON.parse(record).actions) : undefined;
    const watched = games.map(({ replay, record }) => shownGame(replay, record, 0));
    const shown = viewer(watched, signal, { step: 0, actions });
    fill(stage, shown.element);
    tools.append(saveButton(games.map(({ record, traced }) => traced ?? record)));
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) shown.play();
  }

  load().catch((error) => {
    if (!(error instanceof Refusal)) throw error;
    fill(
      stage,
      html(
        "div",
        { class: "card lone" },
        html("pre", {}, error.message),
        button("Try again", "again", () => change({})),
      ),
    );
  });
  return html("div", { class: "page" }, heading, stage);
}
