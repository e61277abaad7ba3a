/** How things are put into words. */

import { isTiled, marksAt } from "fogwalk/board/picture.js";
import { art, html } from "fogwalk/ui/dom.js";

/** @import { Picture, Point } from "fogwalk/board/picture.js" */

/** @type {[RegExp, string][]} */
const OFFICE_WORDS = [
  [/\b([Tt]he )?wumpus\b/g, "Trudy"],
  [/\bpit(?=s?\b)/g, "black hole"],
  [/\bgold\b/g, "paycheck"],
];
const FACINGS = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/**
 * @param {string} theme
 * @param {string} text
 */
export function inTheme(theme, text) {
  return theme === "office" ? OFFICE_WORDS.reduce((so, [word, own]) => so.replace(word, own), text) : text;
}

/** @param {string} text */
export function capital(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** A player's name, with a capital where it is a person's. @param {string} name */
export function called(name) {
  return ["nick", "ki", "fooker"].includes(name) ? capital(name) : name;
}

/**
 * @param {number} number
 * @param {boolean} signed
 */
export function figure(number, signed = false) {
  const digits = Math.abs(number) >= 1000 ? 0 : Math.abs(number) >= 10 ? 1 : 2;
  const text = Math.abs(number).toLocaleString("en", { maximumFractionDigits: digits });
  return (text === "0" ? "" : number < 0 ? "−" : signed ? "+" : "") + text;
}

/** @param {number} chance */
export function percent(chance) {
  const whole = Math.round(100 * chance);
  return whole === 0 && chance > 0 ? "<1%" : whole === 100 && chance < 1 ? ">99%" : `${whole}%`;
}

/**
 * @param {number} number
 * @param {string} thing
 */
export function counted(number, thing) {
  return `${figure(number)} ${thing}${number === 1 ? "" : "s"}`;
}

/** @param {string} outcome */
export function outcomeWords(outcome) {
  const words = { left: "left empty-handed", draw: "drew", exhausted: "ran out", fault: "failed" };
  return /** @type {Record<string, string>} */ (words)[outcome] ?? outcome;
}

/**
 * What the numbers and shades on a board mean, if it has any.
 * @param {Picture} picture
 * @param {string} heatKey
 */
export function boardKey({ heat, labels }, heatKey) {
  if ([...labels.values()].some((label) => /^#\d$/.test(label))) return "The lowest number is chosen.";
  return heat.size ? heatKey : "";
}

/**
 * A cell for those who cannot see the board.
 * @param {string} theme
 * @param {Picture} picture
 * @param {Point} cell
 */
export function cellWords(theme, picture, cell) {
  const [x, y] = cell.map(Math.round);
  const key = `${x},${y}`;
  const place = isTiled(theme) ? `(${x + 1},${y + 1})` : `column ${x + 1}, row ${y + 1} from the bottom`;
  const heat = picture.heat.get(key);
  const found = [...marksAt(picture.marks, key), ...marksAt(picture.guesses, key)];
  if (picture.fog && !picture.seen.has(key)) found.push(heat === undefined ? "fog" : `${percent(heat)} risk`);
  return inTheme(theme, `${place}: ${found.join(", ") || "empty"}`);
}

/**
 * @param {string} theme
 * @param {Picture} picture
 */
export function boardWords(theme, picture) {
  const places = picture.pieces.map(([x, y, facing]) => {
    const way = facing === null ? "" : ` Facing ${FACINGS[Math.round(facing / 45) % 8]}.`;
    return `Player at ${cellWords(theme, picture, [x, y])}.${way}`;
  });
  return places.join(" ");
}

/**
 * The score, the battery, what is sensed and the like. A word with a picture is shown beside it.
 * @param {string} theme
 * @param {Picture["status"]} status
 * @param {number} full  the battery's charge at the start
 */
export function statusItems(theme, status, full) {
  return Object.entries(status).map(([name, value]) => {
    const parts =
      typeof value === "number" ? [figure(value)] : value.split(", ").map((word) => pictured(theme, word));
    const gauge = name === "battery" && html("meter", { value, max: full, "aria-hidden": "true" });
    return html("div", { "data-name": name }, html("dt", {}, name), html("dd", {}, ...parts, gauge));
  });
}

/**
 * @param {string} theme
 * @param {string} word
 */
function pictured(theme, word) {
  const mark = word.includes("paycheck") ? "gold" : word.split(" ")[0];
  return html("span", { class: "pictured" }, art(theme, mark), word);
}
