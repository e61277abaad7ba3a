/** Hold the hidden board: tap each move of the robot, and see the reading to send. */

import { ask } from "fogwalk/app/api.js";
import { linkTo, newSeed, settleLink, setupOf, visit } from "fogwalk/app/links.js";
import { speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { button, fill, html } from "fogwalk/ui/dom.js";
import { store, stored } from "fogwalk/ui/storage.js";
import { capital, figure } from "fogwalk/ui/words.js";
import * as parts from "fogwalk/pages/robot/parts.js";

/** @import { Context } from "fogwalk/app/links.js" */

/** Each command with the arrow on its button, which is also its place on the pad. */
const BY_COMPASS = { north: "up", west: "left", south: "down", east: "right" };
const OWN_TERMS = { forward: "up", "turn left": "turn-left", back: "down", "turn right": "turn-right" };

/** @param {Context} context */
export async function refereePage({ site, query: given }) {
  const kept = stored("referee");
  /** @type {Record<string, string>} */
  const query = Object.keys(given).length ? given : (kept?.query ?? {});
  const setup = setupOf({ seed: query.world ? "" : newSeed(), ...query, rules: site.refereed });
  const facing = query.facing ?? "";
  const link = linkTo("referee", { ...setup, facing });
  const board = new Board("robot", { label: "The hidden board" });
  const panel = html("div", { class: "controls" });
  /** @type {string[]} */
  let commands = [];
  /** @type {any} */
  let run;

  async function follow(/** @type {string[]} */ next) {
    run = await ask("referee", { setup, facing: facing || null, commands: next });
    commands = next;
    store("referee", { link, query: { ...setup, facing }, commands });
    show();
  }
  const send = parts.oneAtATime(panel, follow);

  function show() {
    board.draw(pictureOf(run.frame));
    const undo = button("Undo", "back", () => send(commands.slice(0, -1)), { disabled: !commands.length });
    const move = (/** @type {string} */ command) => send([...commands, command]);
    if (run.verdict) {
      const again = button("Start again", "again", () => send([]));
      const verdict = html("b", { class: "words" }, run.verdict);
      fill(panel, call(verdict, `Score ${figure(run.score)}`), parts.lastKeys(run.game, undo, again));
    } else {
      const stop = button("Stop", "no", () => move("stop"));
      const reading = call("Send", html("b", {}, run.reading), run.senses);
      fill(panel, reading, pad(Boolean(facing), move), parts.keys(undo, stop));
    }
    speak(run.verdict ?? `Send ${run.reading}: ${run.senses}`);
  }

  await follow(kept?.link === link ? kept.commands : []);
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
    about: "Lay the real board out like this one, or paint yours in. Tap each move that the robot makes.",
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
