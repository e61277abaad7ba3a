/** Paint a world and see at once whether it can be won. */

import { ask } from "fogwalk/app/api.js";
import { openButton } from "fogwalk/app/files.js";
import {
  choices,
  chosenRules,
  copyLinkButton,
  linkTo,
  newSeed,
  settleLink,
  setupOf,
  visit,
} from "fogwalk/app/links.js";
import { showError, speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { Brush, nearestCell } from "fogwalk/board/brush.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { Draft, nearestSide } from "fogwalk/pages/editor/draft.js";
import { button, download, fill, html, icon, onKeys, select } from "fogwalk/ui/dom.js";
import { recall } from "fogwalk/ui/storage.js";
import { capital, cellWords, inTheme } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Point } from "fogwalk/board/picture.js" */

/** @type {Record<string, string>} */
const SIDES = { up: "north", right: "east", down: "south", left: "west" };

/** @param {Context} context */
export async function editorPage(context) {
  const { site, query, signal } = context;
  const rules = chosenRules(site.rules, query.rules);
  const { frame, world } = await ask("show_world", {
    setup: setupOf({ rules: rules.name, seed: newSeed(), ...query }),
  });
  const editor = new EditorPage(context, rules, new Draft(frame, rules.paint), world);
  onKeys(signal, (key, event) => editor.press(key, event.shiftKey));
  editor.changed();
  return editor.element;
}

class EditorPage {
  #edits = 0;
  #isAsking = false;
  #adding = true; // whether the present stroke puts marks in or takes them out
  /** @type {Point | undefined} */
  #strokeAt;
  #verdict = html("div", { class: "verdict", "aria-live": "polite" });
  #siblings = html("div");

  /**
   * @param {Context} context
   * @param {Rules} rules
   * @param {Draft} draft
   * @param {string} world  packed for a link
   */
  constructor(context, rules, draft, world) {
    this.context = context;
    this.rules = rules;
    this.draft = draft;
    this.world = world;
    this.board = new Board(rules.theme);
    this.brush = new Brush(this.board, [...rules.paint, "erase"], {
      paint: (cell) => (this.#paint(cell, true), this.changed()),
      moved: () => (this.#draw(), speak(cellWords(rules.theme, draft.picture, this.brush.cell))),
    });
    const { element } = this.board;
    element.tabIndex = 0;
    element.classList.add("painted");
    element.addEventListener("pointerdown", (event) => event.button || this.#stroke(event, true));
    element.addEventListener("pointermove", (event) => event.buttons === 1 && this.#stroke(event, false));
    this.uses = this.#uses();
    this.element = html(
      "div",
      { class: "board-page" },
      html("section", { class: "about" }, html("h1", {}, "Editor"), ...this.#about()),
      html("div", { class: "surface" }, element),
      html(
        "section",
        { class: "side card", "aria-label": "Paint" },
        this.brush.palette,
        this.#verdict,
        this.uses,
      ),
    );
  }

  /**
   * @param {string} key
   * @param {boolean} shifted
   */
  press(key, shifted) {
    if (!(shifted && this.draft.picture.thin && Object.hasOwn(SIDES, key))) return this.brush.press(key);
    this.draft.setWall(this.brush.cell, SIDES[key], !this.draft.hasWall(this.brush.cell, SIDES[key]));
    this.brush.showsCursor = true;
    this.changed();
    return true;
  }

  changed() {
    this.#edits++;
    this.#draw();
    this.#verdict.ariaBusy = "true";
    this.#judge();
  }

  #about() {
    const { draft, rules, world } = this;
    const opened = recall("opened");
    const sides = ["Width", "Height"].map((label, axis) => {
      const onchange = () => {
        input.value = String(Math.max(1, Math.min(rules.maxSide, Math.round(+input.value) || 1)));
        draft.resize(/** @type {Point} */ (draft.picture.size.with(axis, +input.value)));
        this.brush.cell = [0, 0];
        this.changed();
      };
      const input = html("input", {
        type: "number",
        min: 1,
        max: rules.maxSide,
        value: draft.picture.size[axis],
        onchange,
      });
      return html("label", { class: "field" }, html("span", {}, label), input);
    });
    const thin = draft.picture.thin ? " Shift and an arrow sets the wall on that side." : "";
    return [
      opened?.world === world &&
        html(
          "p",
          {},
          html("b", {}, opened.name),
          ...opened.notes.map((/** @type {string} */ note) => `; ${note}`),
        ),
      html(
        "p",
        {},
        `Click or drag to paint, or use the arrows and the space bar.${thin} Drop a file here to open it.`,
      ),
      this.#siblings,
      html("div", { class: "actions" }, ...sides),
      html(
        "div",
        { class: "actions" },
        button("Random", "dice", () =>
          visit(linkTo("editor", { rules: rules.name, size: draft.picture.size.join("x") })),
        ),
        button("Clear", "eraser", () => (draft.clear(), this.changed())),
        openButton(),
        copyLinkButton(),
      ),
    ];
  }

  /** What can be done with the world, once it is a lawful one. */
  #uses() {
    const { rules } = this;
    const setup = () => ({ rules: rules.name, world: this.world });
    let format = rules.formats[0];
    const save = async () => {
      const { content } = await ask("write_world", { setup: setup(), format });
      const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
      download(new Blob([bytes]), `world${rules.suffixes[format] ?? ".txt"}`);
    };
    return html(
      "fieldset",
      { class: "actions" },
      button("Play it", "play", () => visit(linkTo(rules.page, setup())), { class: "primary" }),
      button("Watch", "eye", () => visit(linkTo("watch", setup()))),
      select(
        "Format",
        rules.formats.map((name) => [name, name]),
        format,
        (name) => (format = name),
      ),
      button("Download", "save", save),
      rules.name === this.context.site.refereed &&
        button("Referee it", "yes", () => visit(linkTo("referee", setup()))),
    );
  }

  #draw() {
    this.board.draw(this.draft.picture, { cursor: this.brush.cursor });
  }

  /**
   * A quick drag skips cells, so paint all along the way since the last event.
   * @param {PointerEvent} event
   * @param {boolean} starts
   */
  #stroke(event, starts) {
    const to = this.board.pointAt(event);
    const from = starts ? to : this.#strokeAt;
    if (!from || (!starts && this.brush.mark === "start")) return;
    const steps = Math.ceil(4 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let step = 0; step <= steps; step++) {
      const share = steps ? step / steps : 0;
      this.#paint([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])], starts);
    }
    [this.#strokeAt, this.brush.showsCursor] = [to, false];
    this.changed();
  }

  /**
   * @param {Point} point
   * @param {boolean} starts  a stroke, which then adds or removes all the way as it does here
   */
  #paint(point, starts) {
    const { draft } = this;
    const [{ mark }, cell, side] = [this.brush, nearestCell(point), nearestSide(point)];
    if (!this.board.holds(cell)) return;
    const onEdge = draft.picture.thin && (mark === "wall" || mark === "erase");
    if (starts)
      this.#adding =
        mark !== "erase" && !(onEdge ? side && draft.hasWall(cell, side) : draft.has(cell, mark));
    if (onEdge && side) draft.setWall(cell, side, this.#adding);
    if (!onEdge || mark === "erase") draft.set(cell, mark, this.#adding);
    this.brush.cell = cell;
  }

  /** Ask about one draft at a time, and again if it has changed meanwhile. */
  async #judge() {
    if (this.#isAsking) return;
    const asked = this.#edits;
    this.#isAsking = true;
    try {
      const verdict = await ask("judge_world", { rules: this.rules.name, ...this.draft.paint() });
      this.#isAsking = false;
      if (!this.context.signal.aborted) asked === this.#edits ? this.#showVerdict(verdict) : this.#judge();
    } catch (error) {
      this.#isAsking = false;
      showError(error, () => this.#judge());
    }
  }

  /** @param {any} verdict */
  #showVerdict({ problem, obstacle, grade, frame, world }) {
    const { rules, draft } = this;
    const line = (/** @type {boolean} */ good, /** @type {string} */ headline, detail = "") => {
      const words = html(
        "span",
        {},
        html("b", {}, headline),
        detail && inTheme(rules.theme, `${capital(detail)}.`),
      );
      return html("p", { class: good ? "yes" : "no" }, icon(good ? "yes" : "no"), words);
    };
    fill(
      this.#verdict,
      problem
        ? line(false, "Not a world yet", problem)
        : line(!obstacle, obstacle ? "Cannot be won" : "Can be won", obstacle?.split(", so")[0]),
      grade === null && line(false, "Needs a guess", "reasoning alone does not win it"),
      grade && line(true, `No guess needed: ${grade.difficulty}`, grade.deduction),
    ).ariaBusy = null;
    this.uses.disabled = Boolean(problem);
    if (!problem) {
      this.world = world;
      settleLink(linkTo("editor", { rules: rules.name, world }));
      if (!draft.hasStart) draft.picture = pictureOf(frame); // with the breezes and the stench
      this.#draw();
    }
    const isOwn = this.#edits > 1 || recall("opened")?.world === this.world; // a random world need not be kept
    const keeps = (/** @type {Rules} */ other) =>
      other.worldKind === rules.worldKind || (isOwn && other.family === rules.family);
    const link = (/** @type {Rules} */ other) =>
      linkTo("editor", { rules: other.name, world: keeps(other) ? this.world : "" });
    fill(
      this.#siblings,
      choices(
        "Rules",
        this.context.site.rules.map((other) => [other.name, link(other), other === rules]),
      ),
    );
  }
}
