/** Hold the hidden board: tap each move of the robot, and see the reading to send. */

import { ask } from "fogwalk/app/api.js";
import { linkTo, newSeed, settleLink, setupOf, visit } from "fogwalk/app/links.js";
import { speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { button, fill, html } from "fogwalk/ui/dom.js";
import { capital, figure } from "fogwalk/ui/words.js";
import * as parts from "fogwalk/pages/robot/parts.js";
import { keepRun, keptRuns } from "fogwalk/pages/robot/runs.js";

/** @import { Context } from "fogwalk/app/links.js" */

/** Each command with the arrow on its button, which is also its place on the pad. */
const BY_COMPASS = { north: "up", west: "left", south: "down", east: "right" };
const OWN_TERMS = { forward: "up", "turn left": "turn-left", back: "down", "turn right": "turn-right" };

/** @param {Context} context */
export async function refereePage({ site, query: given, signal }) {
  const query = Object.keys(given).length ? given : (keptRuns()[0]?.query ?? {});
  const setup = setupOf({ seed: query.world ? "" : newSeed(), ...query, rules: site.refereed });
  const facing = query.facing ?? "";
  const link = linkTo("referee", { ...setup, facing });
  const board = new Board("robot", { label: "The hidden board" });
  const panel = html("div", { class: "controls" });
  const kept = keptRuns().find((each) => each.link === link);
  let { commands, cleared } = kept ?? { commands: /** @type {string[]} */ ([]), cleared: undefined };
  const judge = (/** @type {string[]} */ next) =>
    ask("referee", { setup, facing: facing || null, commands: next }, signal);
  let run = await judge(commands);

  /** @param {string[]} next */
  function save(next) {
    keepRun({ link, query: { ...setup, facing }, world: run.world, commands: next, cleared });
  }

  /** The robot has made its move whether or not the answer comes, so it is kept before it is sent. */
  const send = parts.oneAtATime(panel, async (/** @type {string[]} */ next) => {
    save(next);
    try {
      run = await judge(next);
    } catch (error) {
      save(commands);
      throw error;
    }
    commands = next;
    show();
  });

  function undoLast() {
    const next = commands.length ? commands.slice(0, -1) : (cleared ?? []);
    if (!commands.length) cleared = undefined;
    return send(next);
  }

  function show() {
    board.draw(pictureOf(run.frame));
    const undo = button("Undo", "undo", undoLast, { disabled: !commands.length && !cleared });
    const move = (/** @type {string} */ command) => send([...commands, command]);
    if (run.verdict) {
      const again = button("Start again", "again", () => ((cleared = commands), send([])));
      const verdict = html("b", { class: "words" }, run.verdict);
      fill(panel, call(verdict, `Score ${figure(run.score)}`), parts.lastKeys(run.game, undo, again));
    } else {
      const stop = button("Stop", "no", () => move("stop"));
      const reading = call("Send", html("b", {}, run.reading), run.senses);
      const other = !commands.length && keptRuns().find((each) => each.link !== link && each.commands.length);
      const back = other && button("Last run", "back", () => visit(other.link));
      fill(panel, reading, pad(Boolean(facing), move), parts.keys(undo, back || stop));
    }
    speak(run.verdict ?? `Send ${run.reading}: ${run.senses}`);
  }

  if (!kept) save(commands);
  show();
  settleLink(link);
  const size = run.frame.size.join("x");
  const chosen = { size, facing };
  const begin = (/** @type {Record<string, string>} */ next) =>
    visit(parts.mayReplace(commands.length > 0 && !run.verdict) ? linkTo("referee", next) : link);
  const another = () => begin({ seed: newSeed(), ...chosen });
  const changed = () => (chosen.size === size ? begin({ ...setup, facing: chosen.facing }) : another());
  const paint = html("a", { class: "button", href: linkTo("editor", setup) }, "Paint a board");
  return parts.layout("Referee", {
    board: board.element,
    panel,
    about: "Lay the real board out like this one. Tap each move of the robot, and send it the reading.",
    options: parts.settings(chosen, changed),
    actions: [button("New board", "dice", another), paint],
    log: () => run.game.record,
  });
}

/** What the referee calls out. @param {(Node | string)[]} words */
function call(...words) {
  return html("p", { class: "call" }, ...words);
}

/**
 * @param {boolean} turns  whether the robot has a front, and shoots straight ahead
 * @param {(command: string) => unknown} move
 */
function pad(turns, move) {
  const aim = () => (shoot.ariaPressed = String(shoot.ariaPressed !== "true"));
  const shoot = turns
    ? button("Shoot", null, () => move("shoot"))
    : button("Shoot…", null, aim, { "aria-pressed": "false" });
  const arrows = Object.entries(turns ? OWN_TERMS : BY_COMPASS).map(([command, arrow]) =>
    button(capital(command), arrow, () => move(shoot.ariaPressed === "true" ? `shoot ${command}` : command), {
      class: arrow.replace("turn-", ""),
    }),
  );
  return html("div", { class: "wheel" }, ...arrows, shoot);
}
