/** Beside a game: what it is about, and the choices that deal another. */

import { art, html } from "../dom.js";
import { choices, linkTo, pageOf } from "../links.js";
import { isTiled } from "../picture.js";
import { capital, inTheme } from "../words.js";

/** @import { Rules } from "../api.js" */
/** @import { Context } from "../links.js" */

const CAVE =
  "Grab the gold, go back to the ladder and climb out. Each action costs a point; you have one arrow.";
/** @type {Record<string, string>} */
const ABOUT = {
  classic: CAVE,
  uci: `${CAVE} The cave's size is hidden.`,
  wsu: `${CAVE} The cave's size is hidden.`,
  robot:
    "Drive onto the gold and back home. Your one arrow hits only the next cell, and the board's edge is fatal.",
  race: "Find the paycheck and carry it out of your door before your colleague does. You cannot see each other.",
  amazebot: "Reach the green room with all the battery you can. Looking is cheaper than walking into a wall.",
  "amazebot-2012":
    "Reach the green room with all the battery you can. Sprint down long corridors; scan for the recharger.",
  micromouse:
    "Reach the green goal, come back, then make a fast run. Long moves count less, and a low score is good. Stop to finish.",
};
/** @type {Record<string, string>} */
const RIVALS = {
  nick: "Nick would rather retrace his steps than take any risk.",
  ki: "Ki takes a risk, but only when she must.",
  fooker: "Fooker would rather take a risk than retrace his steps.",
  expert: "The expert works out the odds of every move.",
};
/** @type {Record<string, string[]>} */
const SIZES = {
  cave: ["5x5", "6x6", "8x8"],
  robot: ["5x5", "6x6", "8x8"],
  maze: ["16x16", "64x64"],
  mouse: ["8x8", "32x32"],
};

/**
 * @param {Context} context
 * @param {Rules} rules
 */
export function setupPanel({ site, page, query }, rules) {
  /**
   * @param {string} label
   * @param {string} key
   * @param {[value: string, text: string][]} options
   */
  function row(label, key, options) {
    const link = (/** @type {string} */ value) =>
      key === "rules" ? linkTo(page, { rules: value }) : linkTo(page, { ...query, seed: "", [key]: value });
    return choices(
      label,
      options.map(([value, text]) => [text, link(value), value === (query[key] ?? "")]),
    );
  }

  /** @type {(values: string[], text?: (value: string) => string) => [string, string][]} */
  const named = (values, text = capital) => values.map((value) => [value, text(value)]);
  const siblings = site.rules.filter((each) => pageOf(each) === page).map((each) => each.name);
  const sizes = SIZES[rules.theme];
  const difficulties = Object.keys(site.difficulties).slice(0, rules.players > 1 ? -1 : undefined); // the hardest needs an arrow
  const deduction = difficulties.includes(query.puzzle) && site.difficulties[query.puzzle];
  const dealt = query.world
    ? [html("p", { class: "muted" }, "This world was drawn in the editor.")]
    : [
        isTiled(rules.theme) && row("No-guess puzzle", "puzzle", [["", "Off"], ...named(difficulties)]),
        deduction &&
          html("p", { class: "muted small" }, inTheme(rules.theme, `The hardest step: ${deduction}.`)),
        sizes && row("Size", "size", [["", "Usual"], ...named(sizes, (size) => size.replace("x", "×"))]),
        "family" in rules.options &&
          row("Kind of maze", "family", [
            ["", "Any"],
            ...named(site.families, (name) => capital(name.replaceAll("-", " "))),
          ]),
      ];
  return [
    html("p", {}, ABOUT[rules.name]),
    isTiled(rules.theme) && legend(rules.theme),
    "battery" in rules.options && html("p", { class: "muted small" }, "A button's number is what it costs."),
    siblings.length > 1 && row("Rules", "rules", named(siblings, String)),
    rules.players > 1 && row("Opponent", "rival", named(rules.bots)),
    rules.players > 1 && html("p", { class: "muted small" }, RIVALS[query.rival]),
    ...dealt,
  ];
}

/** @param {string} theme */
function legend(theme) {
  const signs = [
    ["breeze", "a pit is next door"],
    ["stench", "the wumpus is next door"],
  ];
  if (theme === "robot") signs.push(["glitter", "the gold is next door"]);
  if (theme === "cave") signs.push(["glitter", "the gold is here"]);
  const items = signs.map(([sign, means]) =>
    html(
      "li",
      {},
      art(theme, sign),
      html("span", {}, html("b", {}, capital(sign)), `: ${inTheme(theme, means)}`),
    ),
  );
  return html("ul", { class: "legend" }, ...items);
}
