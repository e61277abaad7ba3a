/** Tap in each reading of a real robot, and be told what to do and why. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { visit } from "fogwalk/app/links.js";
import { speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { art, button, fill, html } from "fogwalk/ui/dom.js";
import { keep, recall, store, stored } from "fogwalk/ui/storage.js";
import { capital, percent } from "fogwalk/ui/words.js";
import * as parts from "fogwalk/pages/robot/parts.js";

/** @import { Context } from "fogwalk/app/links.js" */

/** @type {[sense: string, worth: number][]} */
const SENSES = [
  ["breeze", 1],
  ["stench", 2],
  ["glitter", 4],
  ["gold", 8],
];

/** @param {Context} context */
export async function advisorPage({ signal }) {
  const board = new Board("robot", { label: "The map so far" });
  const panel = html("div", { class: "controls" });
  const problem = html("p", { class: "problem", role: "alert" });
  /** @type {any} */
  let run = await ask("advisor", { log: stored("advisor") }, signal).catch((error) => {
    if (error instanceof Refusal && error.status === 400) return ask("advisor", {}); // what was kept is not a log
    throw error;
  });
  const chosen = { size: run.size, facing: run.facing ?? "" };

  /** What is on its way is kept too, so that it is not lost if the page is left before the answer. */
  const send = parts.oneAtATime(panel, async (/** @type {Record<string, string | null>} */ told) => {
    keep("advisor sending", told);
    const answer = await ask("advisor", told, signal).finally(() => keep("advisor sending", null));
    fill(problem, answer.refusal && capital(answer.refusal));
    if (answer.refusal) return;
    if (!told.line && run.said.length) store("advisor before", run.game.record);
    run = answer;
    store("advisor undone", told.line === "undo");
    store("advisor", run.game.record);
    show();
    speak(
      [...panel.querySelectorAll(".undone, .orders li, .why")].map((part) => part.textContent).join(". "),
    );
  });
  const say = (/** @type {string} */ line) => send({ log: run.game.record, line });
  const begin = () => send({ size: chosen.size, facing: chosen.facing || null });
  // A run that is over may still show the robot's way home.
  const afresh = () =>
    parts.mayReplace(run.said.length > 0 && (run.expects !== "nothing" || run.actions.length > 0)) && begin();

  function show() {
    board.draw(pictureOf(run.frame));
    const undo = button("Undo", "undo", () => say("undo"), { disabled: !run.said.length });
    const isUndone = Boolean(stored("advisor undone"));
    if (run.expects === "choice") {
      fill(panel, isUndone && undone(run.standing), ...choice(run.risks, say), problem, parts.keys(undo));
    } else if (run.expects === "nothing") {
      fill(
        panel,
        ...advice(run),
        problem,
        parts.lastKeys(run.game, undo, button("New run", "again", afresh)),
      );
    } else {
      const before = !run.said.length && stored("advisor before");
      let leave = button("Go home", "home", () => say("home"), { disabled: !run.said.length });
      if (run.risky) leave = button("It died", "no", () => say("died"));
      if (before) leave = button("Last run", "back", () => send({ log: before }));
      fill(
        panel,
        ...(isUndone ? [undone(run.destination)] : advice(run)),
        problem,
        html("h2", {}, `Reading ${run.readings + 1}, at ${run.destination}`),
        keypad(say, undo, leave),
      );
    }
  }

  show();
  const unanswered = recall("advisor sending");
  if (unanswered?.line && unanswered.log === run.game.record) send(unanswered);
  // Another tab has gone on with the run, so this one must not write an older run over it.
  addEventListener("storage", ({ key }) => key === "advisor" && visit(location.hash), { signal });
  return parts.layout("Advisor", {
    board: board.element,
    panel,
    about: "Tap what the robot senses, then Send. You are told where to drive it.",
    options: parts.settings(chosen, () => run.said.length || begin()),
    actions: [button("New run", "again", afresh)],
    log: () => run.game.record,
  });
}

/** @param {{actions: string[], why: string}} run */
function advice({ actions, why }) {
  const steps = actions.map((action) => html("li", {}, action));
  return [
    steps.length > 0 && html("ol", { class: "orders", "aria-label": "Do this" }, ...steps),
    html("p", { class: "why" }, why),
  ];
}

/** After Undo the old orders are not shown, as the robot has driven them already. @param {string} place */
function undone(place) {
  const headline = html("b", {}, "Taken back. Do not drive the old orders again.");
  return html(
    "p",
    { class: "undone" },
    headline,
    ` The robot should be at ${place}. If it is not, put it there.`,
  );
}

/**
 * A switch for each sense, and a button that sends their sum.
 * @param {(line: string) => unknown} say
 * @param {Element[]} others
 */
function keypad(say, ...others) {
  let sum = 0;
  const send = button("Send 0: nothing", null, () => say(String(sum)), { class: "primary wide" });
  const switches = SENSES.map(([sense, worth]) => {
    const flip = () => {
      sum ^= worth;
      element.ariaPressed = String(Boolean(sum & worth));
      fill(send, sum ? `Send ${sum}` : "Send 0: nothing");
    };
    const element = html(
      "button",
      { type: "button", "aria-pressed": "false", onclick: flip },
      art("robot", sense),
      `${capital(sense)} ${worth}`,
    );
    return element;
  });
  return parts.keys(...switches, send, ...others);
}

/**
 * @param {{cell: number[], death: number, gold: number}[]} risks  best first
 * @param {(line: string) => unknown} say
 */
function choice(risks, say) {
  const row = (/** @type {"th" | "td"} */ tag, /** @type {string[]} */ texts) =>
    html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  const rows = risks.map(({ cell, death, gold }) => row("td", [`(${cell})`, percent(death), percent(gold)]));
  const options = [
    button("Go home", "home", () => say("home"), { class: "primary" }),
    button(`Risk (${risks[0].cell})`, "dice", () => say("risk")),
  ];
  return [
    html("h2", {}, "No safe move is left"),
    html("table", { class: "odds" }, row("th", ["Cell", "Death", "Gold in it"]), ...rows),
    parts.keys(...options),
  ];
}
