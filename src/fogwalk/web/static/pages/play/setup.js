/** Beside a game: what it is about, and the choices that start another. */

import { choices, linkTo, visit } from "fogwalk/app/links.js";
import { art, html } from "fogwalk/ui/dom.js";
import { capital, inTheme } from "fogwalk/ui/words.js";

/** @import { FormField, Rules } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Game } from "fogwalk/pages/play/live_game.js" */

/** @type {Record<string, string>} */
const RIVALS = {
  nick: "Nick would rather retrace his steps than take any risk.",
  ki: "Ki takes a risk, but only when she must.",
  fooker: "Fooker would rather take a risk than retrace his steps.",
  expert: "The expert works out the odds of every move.",
};

/**
 * The title, the aim and the legend, which a phone shows above the board.
 * @param {string} page
 * @param {Rules} rules
 * @param {Game["briefing"]} briefing
 */
export function intro(page, { theme, about }, { guide }) {
  const items = guide.map(([marks, name, meaning]) => {
    const pictures = html("span", { class: "pictures" }, ...marks.map((mark) => art(theme, mark)));
    const sentences = inTheme(theme, meaning).replace(/(?<=Trudy is next door\. )It/, "She");
    return html("li", {}, pictures, html("span", {}, html("b", {}, name), `: ${sentences}`));
  });
  const legend = items.length > 0 && html("ul", { class: "legend" }, ...items);
  return html(
    "section",
    { class: "intro" },
    html("h1", {}, capital(page)),
    about && html("p", {}, about),
    legend,
  );
}

/**
 * @param {Context} context
 * @param {Rules} rules
 * @param {Game["briefing"]} briefing
 */
export function setupPanel({ site, page, query }, rules, { scores }) {
  /** @type {(key: string, value: string) => string} */
  const linkWith = (key, value) =>
    linkTo(page, key === "rules" ? { rules: value } : { ...query, seed: "", [key]: value });

  /**
   * @param {string} label
   * @param {string} key
   * @param {[value: string, text: string][]} options
   */
  function row(label, key, options) {
    return choices(
      label,
      options.map(([value, text]) => [text, linkWith(key, value), value === (query[key] ?? "")]),
    );
  }

  /** An option that is typed in, or a switch. @param {FormField} option */
  function field({ name, kind, help }) {
    const value = query[name] ?? rules.options[name];
    const isSwitch = kind === "bool";
    /** @type {HTMLInputElement} */
    const input = html("input", {
      name,
      type: isSwitch ? "checkbox" : kind === "str" ? "text" : "number",
      step: kind === "float" && "any",
      ...(isSwitch ? { checked: /^(true|yes|on|1)$/i.test(String(value)) } : { value: String(value ?? "") }),
      onchange: () => visit(linkWith(name, isSwitch ? String(input.checked) : input.value)),
    });
    return html(
      "label",
      { class: "option" },
      inWords(name),
      input,
      html("small", {}, inTheme(rules.theme, help)),
    );
  }

  const siblings = site.rules.filter((each) => each.page === page).map((each) => each.name);
  const difficulties = Object.keys(rules.difficulties);
  const hardest =
    difficulties.includes(query.puzzle) && `The hardest step: ${rules.difficulties[query.puzzle]}.`;
  const own = site.ownWorlds.find(({ world }) => world === query.world);
  const source = own ? `This world is ${own.name}.` : "This world comes from the editor.";
  const origin = query.puzzle ? `${source} It is a puzzle that needs no guess.` : source;
  const typed = rules.form.filter((option) => !option.choices.length);
  const worldChoices = [
    difficulties.length > 0 && row("No-guess puzzle", "puzzle", [["", "Off"], ...named(difficulties)]),
    hardest && remark(inTheme(rules.theme, hardest)),
    rules.sizes.length > 0 &&
      row("Size", "size", [["", "Usual"], ...named(rules.sizes, (size) => size.replace("x", "×"))]),
    ...rules.form
      .filter((option) => option.choices.length)
      .map(({ name, choices: values }) =>
        row(inWords(name), name, [["", rules.options[name] == null ? "Any" : "Usual"], ...named(values)]),
      ),
    html(
      "details",
      { class: "options", open: typed.some(({ name }) => name !== "size" && name in query) },
      html("summary", {}, "More options"),
      ...typed.map(field),
    ),
  ];
  return [
    scores.length > 0 && scoreTable(scores),
    siblings.length > 1 && row("Rules", "rules", named(siblings, String)),
    rules.players > 1 && row("Opponent", "rival", named(rules.bots)),
    rules.players > 1 && remark(RIVALS[query.rival]),
    ...(query.world ? [html("p", { class: "muted" }, origin)] : worldChoices),
  ];
}

/** @param {string} name */
function inWords(name) {
  return capital(name.replace(/[-_]/g, " "));
}

/**
 * @param {string[]} values
 * @param {(value: string) => string} text
 * @returns {[string, string][]}
 */
function named(values, text = inWords) {
  return values.map((value) => [value, text(value)]);
}

/** @param {string} text */
function remark(text) {
  return html("p", { class: "muted small" }, text);
}

/** @param {[what: string, amount: string][]} scores */
function scoreTable(scores) {
  const rows = scores.map(([what, amount]) =>
    html("tr", {}, html("th", { scope: "row" }, what), html("td", {}, amount)),
  );
  return html("table", { class: "scores" }, html("caption", {}, "Points"), ...rows);
}
