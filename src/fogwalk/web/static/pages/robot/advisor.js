/** Tap in each reading of a real robot, and be told what to do and why. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { art, button, fill, html } from "fogwalk/ui/dom.js";
import { store, stored } from "fogwalk/ui/storage.js";
import { capital, percent } from "fogwalk/ui/words.js";
import * as parts from "fogwalk/pages/robot/parts.js";

/** @type {[sense: string, worth: number][]} */
const SENSES = [
  ["breeze", 1],
  ["stench", 2],
  ["glitter", 4],
  ["gold", 8],
];

export async function advisorPage() {
  const board = new Board("robot", { label: "The map so far" });
  const panel = html("div", { class: "controls" });
  const problem = html("p", { class: "problem", role: "alert" });
  /** @type {any} */
  let run = await ask("advisor", { log: stored("advisor") }).catch((error) => {
    if (error instanceof Refusal && error.status === 400) return ask("advisor", {}); // what was kept is not a log
    throw error;
  });
  const chosen = { size: run.size, facing: run.facing ?? "" };

  const send = parts.oneAtATime(panel, async (/** @type {object} */ told) => {
    const answer = await ask("advisor", told);
    fill(problem, answer.refusal && capital(answer.refusal));
    if (answer.refusal) return;
    run = answer;
    store("advisor", run.game.record);
    show();
    speak(run.expects === "choice" ? run.why : `${run.actions.join(", ")}. ${run.why}`);
  });
  const say = (/** @type {string} */ line) => send({ log: run.game.record, line });
  const begin = () => send({ size: chosen.size, facing: chosen.facing || null });

  function show() {
    board.draw(pictureOf(run.frame));
    const undo = button("Undo", "back", () => say("undo"), { disabled: !run.said.length });
    const steps = run.actions.map((/** @type {string} */ action) => html("li", {}, action));
    const advice = [
      steps.length > 0 && html("ol", { class: "orders", "aria-label": "Do this" }, ...steps),
      html("p", { class: "why" }, run.why),
    ];
    if (run.expects === "choice") fill(panel, ...choice(run.risks, say), problem, parts.keys(undo));
    else if (run.expects === "nothing")
      fill(panel, ...advice, problem, parts.lastKeys(run.game, undo, button("New run", "again", begin)));
    else {
      const leave = run.risky
        ? button("It died", "no", () => say("died"))
        : button("Go home", "home", () => say("home"), { disabled: !run.said.length });
      fill(
        panel,
        ...advice,
        problem,
        html("h2", {}, `Reading ${run.readings + 1}, at ${run.destination}`),
        keypad(say, undo, leave),
      );
    }
  }

  show();
  const afresh = () => parts.mayReplace(run.said.length > 0 && run.expects !== "nothing") && begin();
  return parts.layout("Advisor", {
    board: board.element,
    panel,
    about:
      "Tap what the robot senses, then Send. The run is kept on this device. These settings are for a new run.",
    options: parts.settings(chosen, () => run.said.length || begin()),
    actions: [button("New run", "again", afresh)],
    log: () => run.game.record,
  });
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
