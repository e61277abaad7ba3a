/** What the advisor's page and the referee's share. Both are used on a phone, beside a real board. */

import { choices, visit } from "fogwalk/app/links.js";
import { showError, tell } from "fogwalk/app/messages.js";
import { button, download, html, select } from "fogwalk/ui/dom.js";
import { keep } from "fogwalk/ui/storage.js";

const SIZES = ["3x3", "4x4", "5x5", "6x6", "7x7", "8x8"];
const KEPT = "The run is kept on this device. These settings are for a new run.";
const REST_MS = 600; // after an answer, for which the buttons stay dim
const FACINGS = ["east", "north", "west", "south"];

/**
 * @param {"Advisor" | "Referee"} role
 * @param {object} parts
 * @param {Element} parts.board
 * @param {Element} parts.panel
 * @param {string} parts.about
 * @param {Element} parts.options
 * @param {Element[]} parts.actions
 * @param {() => string} parts.log  the run so far, to download
 */
export function layout(role, { board, panel, about, options, actions, log }) {
  const roles = choices("Role", [
    ["Advisor", "#robot", role === "Advisor"],
    ["Referee", "#referee", role === "Referee"],
  ]);
  const save = button("Download", "save", () => download(new Blob([log()]), "robot-run.jsonl"));
  const tools = html("div", { class: "actions" }, ...actions, save);
  return html(
    "div",
    { class: "board-page robot-page" },
    html("section", { class: "intro" }, html("h1", {}, role), html("p", {}, about)),
    html("div", { class: "surface" }, board),
    html("section", { class: "side card", "aria-label": role }, panel),
    html("section", { class: "about" }, roles, options, html("p", { class: "muted" }, KEPT), tools),
  );
}

/** Large buttons, two to a row. @param {(Element | null)[]} buttons */
export function keys(...buttons) {
  return html("div", { class: "keys" }, ...buttons);
}

/**
 * The board's size, and how the robot moves.
 * @param {{size: string, facing: string}} chosen  is changed
 * @param {() => unknown} changed
 */
export function settings(chosen, changed) {
  const sizes = [...new Set([...SIZES, chosen.size])];
  const ways = FACINGS.map((way) => /** @type {[string, string]} */ ([way, `Turns, from ${way}`]));
  return html(
    "div",
    { class: "settings" },
    select(
      "Board",
      sizes.map((size) => [size, size.replace("x", "×")]),
      chosen.size,
      (size) => ((chosen.size = size), changed()),
    ),
    select(
      "Robot",
      [["", "By compass"], ...ways],
      chosen.facing,
      (way) => ((chosen.facing = way), changed()),
    ),
  );
}

/** Whether a new run may take this one's place. @param {boolean} isUnderWay */
export function mayReplace(isUnderWay) {
  return !isUnderWay || confirm("The robot has not finished this run. Begin a new one?");
}

/**
 * The buttons of a run that is over.
 * @param {{record: string}} game
 * @param {Element[]} others
 */
export function lastKeys(game, ...others) {
  const watch = () => (keep("games", { games: [game], note: "" }), visit("#replay"));
  return keys(button("Watch it again", "eye", watch, { class: "primary wide" }), ...others);
}

/**
 * A function that does one piece of work at a time. Until a moment after the answer, the panel is dim and
 * takes no taps: a second tap would be taken for the robot's next reading or move.
 * @template {unknown[]} Given
 * @param {HTMLElement} panel
 * @param {(...given: Given) => Promise<unknown>} work
 */
export function oneAtATime(panel, work) {
  /** @param {Event} event */
  function refuse(event) {
    if (!panel.ariaBusy) return;
    event.stopPropagation();
    tell("That tap came too soon after the last one, so it was not counted.");
  }
  panel.addEventListener("click", refuse, { capture: true });
  panel.addEventListener(
    "keydown",
    (event) => event.repeat && event.key === "Enter" && event.preventDefault(),
  );

  let last = Promise.resolve();
  /** @param {Given} given */
  async function turn(given) {
    const focused = panel.contains(document.activeElement) && document.activeElement?.textContent;
    panel.ariaBusy = panel.ariaDisabled = "true";
    try {
      await work(...given);
      const buttons = [...panel.querySelectorAll("button")].filter((each) => !each.disabled);
      const again = buttons.find((each) => each.textContent === focused) ?? buttons[0];
      if (focused) again?.focus({ preventScroll: true });
      await new Promise((resolve) => setTimeout(resolve, REST_MS));
    } finally {
      panel.ariaBusy = panel.ariaDisabled = null;
    }
  }
  // What comes from outside the panel, such as a change of settings, waits for its turn.
  return (/** @type {Given} */ ...given) => {
    const begin = () => turn(given).catch(showError);
    last = last.then(begin, begin);
  };
}
