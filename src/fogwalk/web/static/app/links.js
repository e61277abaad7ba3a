/** A page's link says all that the page shows: #cave?rules=classic&seed=7. */

import { Refusal } from "fogwalk/app/api.js";
import { tell } from "fogwalk/app/messages.js";
import { button, html } from "fogwalk/ui/dom.js";

/** @import { Rules, Site } from "fogwalk/app/api.js" */
/** @typedef {Record<string, string>} Query */
/** @typedef {{site: Site, page: string, query: Query, signal: AbortSignal}} Context */

const setupKeys = new Set(["rules", "seed", "puzzle", "world"]);

/** Make every option of every rule set a key of links. @param {Site} site */
export function addOptionKeys({ rules }) {
  for (const { form } of rules) for (const { name } of form) setupKeys.add(name);
}

export function currentLink() {
  const [page, query] = location.hash.slice(1).split("?");
  return { page, query: Object.fromEntries(new URLSearchParams(query)) };
}

/**
 * @param {string} page
 * @param {Record<string, string | undefined>} query  keys with no value are left out
 */
export function linkTo(page, query = {}) {
  const given = /** @type {[string, string][]} */ (Object.entries(query).filter(([, value]) => value));
  return `#${page}${given.length ? "?" : ""}${new URLSearchParams(given)}`;
}

/** Make the address say in full what the page is showing. @param {string} link */
export function settleLink(link) {
  try {
    if (location.hash !== link) history.replaceState(null, "", link);
  } catch {
    // Safari and Firefox refuse very many changes in a few seconds. The next one will do.
  }
}

/** Go to a link, or show it anew if it is the present one. @param {string} link */
export function visit(link) {
  location.hash === link ? dispatchEvent(new HashChangeEvent("hashchange")) : (location.hash = link);
}

export function newSeed() {
  return String(1 + Math.floor(Math.random() * 999_999));
}

/** The part of a query that says which world. @param {Query} query */
export function setupOf(query) {
  return Object.fromEntries(Object.entries(query).filter(([key, value]) => value && setupKeys.has(key)));
}

/**
 * @param {Rules[]} offered
 * @param {string} [name]  the first is the usual
 */
export function chosenRules(offered, name = offered[0].name) {
  const rules = offered.find((each) => each.name === name);
  if (!rules)
    throw new Refusal(`The rules on this page are: ${offered.map((each) => each.name).join(", ")}.`, 400);
  return rules;
}

/**
 * A row of links, of which one is the present choice.
 * @param {string} label
 * @param {[text: string, link: string, chosen: boolean][]} options
 */
export function choices(label, options) {
  const stay = (/** @type {Event} */ event) => event.preventDefault(); // the link may start a new game
  const links = options.map(([text, href, chosen]) =>
    html("a", { href, "aria-current": String(chosen), onclick: chosen && stay }, text),
  );
  const heading = html("span", { "aria-hidden": "true" }, label);
  return html(
    "div",
    { class: "field", role: "group", "aria-label": label },
    heading,
    html("div", { class: "chips" }, ...links),
  );
}

export function copyLinkButton() {
  return button("Copy link", "link", async () => {
    try {
      await navigator.clipboard.writeText(location.href);
      tell("The link to this world is copied.");
    } catch {
      prompt("The link to this world:", location.href); // a shared server is not https, so it has no clipboard
    }
  });
}
