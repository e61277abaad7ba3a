/** A rule set's keys as buttons, and a click on the board as the keys that it stands for. */

import { html, icon } from "fogwalk/ui/dom.js";
import { capital } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */

const ARROWS = ["up", "right", "down", "left"];
const LETTERS = ["w", "d", "s", "a"];

/** Whether the left and right keys turn the player, rather than move it. @param {Rules} rules */
export function turns({ keys }) {
  return keys.up === "forward";
}

/**
 * @param {Rules} rules
 * @param {(action: string, event: MouseEvent) => void} play
 */
export function pad(rules, play) {
  const { keys, prices } = rules;
  const verbs = new Set(LETTERS.map((key) => keys[key]?.split(" ")[0]));
  const verb = verbs.size === 1 ? [...verbs][0] : undefined; // W, A, S and D do one thing, each in its own way

  /**
   * @param {string} key
   * @param {Record<string, string>} attributes
   * @param {import("fogwalk/ui/dom.js").Child[]} content
   */
  function press(key, attributes, ...content) {
    const onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // or the space bar would repeat it
    return html(
      "button",
      { type: "button", onclick: (event) => play(keys[key], event), onmousedown, ...attributes },
      ...content,
    );
  }

  /**
   * @param {string[]} four
   * @param {string} caption
   */
  function cross(four, caption) {
    const isOnePrice = new Set(four.map(price)).size === 1;
    const buttons = four.map((key, way) => {
      const picture = turns(rules) && way % 2 ? `turn-${ARROWS[way]}` : ARROWS[way];
      const label = keys[key] && capital(keys[key]);
      const attributes = { class: ARROWS[way], "aria-label": label + price(key), title: label };
      return label && press(key, attributes, icon(picture), !isOnePrice && prices[keys[key]]);
    });
    const keycaps = html("kbd", { "aria-hidden": "true" }, four === ARROWS ? "arrows" : "WASD");
    return html(
      "div",
      { class: "cross" },
      ...buttons,
      html("span", {}, capital(caption) + (isOnePrice ? price(four[0]) : ""), keycaps),
    );
  }

  const price = (/** @type {string} */ key) => (prices[keys[key]] ? ` · ${prices[keys[key]]}` : "");
  const others = Object.keys(keys).filter((key) => !ARROWS.includes(key) && !(verb && LETTERS.includes(key)));
  const buttons = others.map((key) =>
    press(key, {}, capital(keys[key]) + price(key), html("kbd", { "aria-hidden": "true" }, key)),
  );
  const crosses = html("div", { class: "crosses" }, cross(ARROWS, "move"), verb && cross(LETTERS, verb));
  return html(
    "div",
    { class: "pad", role: "group", "aria-label": "Moves" },
    crosses,
    html("div", { class: "actions" }, ...buttons),
  );
}

/**
 * The actions that take a player one cell some way.
 * @param {Rules} rules
 * @param {number} way  in degrees, clockwise from north
 * @param {number} facing
 */
export function walk(rules, way, facing) {
  const { keys, actions } = rules;
  if (!turns(rules)) return [keys[ARROWS[way / 90]]];
  const turn = (way - facing + 360) % 360;
  if (turn % 90) return [];
  const about = actions.includes("around") ? ["around"] : [keys.left, keys.left];
  return [...[[], [keys.right], about, [keys.left]][turn / 90], keys.up];
}
