/** Paint a world and see at once whether it can be won. The address always holds what is painted. */

import { ask, Refusal } from "fogwalk/app/api.js";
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
import { speak, tell } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { Brush, nearestCell } from "fogwalk/board/brush.js";
import { blankPicture, pictureOf } from "fogwalk/board/picture.js";
import { Draft } from "fogwalk/pages/editor/draft.js";
import { History } from "fogwalk/pages/editor/history.js";
import { Saver } from "fogwalk/pages/editor/saving.js";
import { Stroke } from "fogwalk/pages/editor/stroke.js";
import { verdictLine, verdictLines } from "fogwalk/pages/editor/verdict.js";
import { refereeLink } from "fogwalk/pages/robot/runs.js";
import { button, fill, html, onKeys, select } from "fogwalk/ui/dom.js";
import { recall } from "fogwalk/ui/storage.js";
import { once } from "fogwalk/ui/taps.js";
import { cellWords } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Point } from "fogwalk/board/picture.js" */
/** @import { OpenedFile } from "fogwalk/pages/editor/history.js" */
/** @import { Verdict } from "fogwalk/pages/editor/verdict.js" */

/** @type {Record<string, string>} */
const SIDES = { up: "north", right: "east", down: "south", left: "west" };

/** @param {Context} context */
export async function editorPage(context) {
  const { site, signal } = context;
  const history = new History();
  const last = history.now;
  const resumes =
    last && !Object.keys(context.query).length && site.rules.some(({ name }) => name === last.rules);
  const query = resumes ? { rules: last.rules, paint: last.paint } : context.query;
  const rules = chosenRules(site.rules, query.rules);
  const setup = setupOf({ rules: rules.name, seed: newSeed(), ...query });
  const draft = query.paint
    ? Draft.parse(rules, query.paint)
    : new Draft(rules, (await ask("show_world", { setup })).painting);
  const file = openedFile(context.query) ?? history.fileOf(String(draft));
  const editor = new EditorPage(context, draft, history, file);
  onKeys(signal, (key, event) => editor.press(key, event.shiftKey));
  document.addEventListener("keydown", (event) => editor.shortcut(event), { signal });
  editor.changed();
  return editor.element;
}

/**
 * The file that has just been opened, if the link's world is one of its worlds.
 * @param {Context["query"]} query
 * @returns {OpenedFile | undefined}
 */
function openedFile({ world, number }) {
  const opened = recall("opened");
  if (!opened?.worlds?.includes(world)) return undefined;
  const { name, format, notes, worlds } = opened;
  return { name, format, notes, ...(worlds.length > 1 && { number: +number || worlds.indexOf(world) + 1 }) };
}

class EditorPage {
  #isAsking = false;
  /** @type {Stroke | undefined} */
  #stroke;
  /** @type {{paint: string, verdict: Verdict} | undefined} the latest answer, and the painting that it is about */
  #judged;
  #signs = blankPicture();
  #verdict = html("div", { class: "verdict", "aria-live": "polite" });
  #siblings = html("div");
  #undo = button("Undo", "undo", () => this.#travel(-1));
  #redo = button("Redo", "redo", () => this.#travel(1));

  /**
   * @param {Context} context
   * @param {Draft} draft
   * @param {History} history
   * @param {OpenedFile} [file]
   */
  constructor(context, draft, history, file) {
    const { rules } = draft;
    this.context = context;
    this.rules = rules;
    this.draft = draft;
    this.history = history;
    this.file = file;
    this.saver = new Saver(rules, file);
    this.board = new Board(rules.theme);
    this.brush = new Brush(this.board, [...rules.paint, "erase"], {
      paint: (cell) => (new Stroke(this.draft, this.brush.mark, cell), this.changed()),
      moved: () => speak(cellWords(rules.theme, this.#draw(), this.brush.cell)),
    });
    this.#listenToPointer();
    this.sides = ["Width", "Height"].map((_, axis) => this.#sideInput(axis));
    this.uses = this.#uses();
    const undoing = html("div", { class: "actions" }, this.#undo, this.#redo);
    this.element = html(
      "div",
      { class: "board-page editor-page" },
      html("section", { class: "intro" }, html("h1", {}, "Editor"), ...this.#intro()),
      html("div", { class: "surface" }, this.board.element),
      html(
        "section",
        { class: "side card", "aria-label": "Paint" },
        this.brush.palette,
        undoing,
        this.#verdict,
        this.uses,
      ),
      html("section", { class: "about" }, ...this.#about()),
    );
  }

  /**
   * @param {string} key
   * @param {boolean} shifted
   */
  press(key, shifted) {
    const isThin = this.rules.worldKind === "thin walls";
    if (!(shifted && isThin && Object.hasOwn(SIDES, key))) return this.brush.press(key);
    this.draft.setWall(this.brush.cell, SIDES[key], !this.draft.hasWall(this.brush.cell, SIDES[key]));
    this.brush.showsCursor = true;
    this.changed();
    return true;
  }

  /** Ctrl+Z undoes. Ctrl+Y and Ctrl+Shift+Z redo. @param {KeyboardEvent} event */
  shortcut(event) {
    const key = event.key.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || event.altKey || (key !== "z" && key !== "y")) return;
    event.preventDefault();
    this.#travel(key === "y" || event.shiftKey ? 1 : -1);
  }

  /** A whole drag is one step for Undo, so it is not remembered until it ends. */
  changed() {
    this.#draw();
    if (!this.#stroke) {
      this.history.add({ rules: this.rules.name, paint: String(this.draft), file: this.file });
      this.#showState();
    }
    this.#judge();
  }

  /** The verdict on what is painted now, if it has come. */
  get #fresh() {
    return this.#judged?.paint === String(this.draft) ? this.#judged.verdict : undefined;
  }

  /** @param {-1 | 1} way */
  #travel(way) {
    if (this.#stroke || this.context.signal.aborted || !this.history.canGo(way)) return;
    const { rules, paint, file } = this.history.go(way);
    if (rules !== this.rules.name || JSON.stringify(file) !== JSON.stringify(this.file)) {
      settleLink(linkTo("editor", { rules, paint }));
      return visit(location.hash);
    }
    this.draft = Draft.parse(this.rules, paint);
    this.changed();
  }

  #listenToPointer() {
    const { element } = this.board;
    element.tabIndex = 0;
    element.classList.add("painted");
    element.addEventListener("pointerdown", (event) => {
      if (event.button || !event.isPrimary) return;
      const point = this.board.pointAt(event);
      element.setPointerCapture(event.pointerId);
      this.#stroke = new Stroke(this.draft, this.brush.mark, point);
      this.brush.showsCursor = false;
      if (this.board.holds(nearestCell(point))) this.brush.cell = nearestCell(point);
      this.changed();
    });
    element.addEventListener("pointermove", (event) => {
      if (!this.#stroke || !event.isPrimary) return;
      this.#stroke.extend(this.board.pointAt(event));
      this.changed();
    });
    const end = () => {
      this.#stroke = undefined;
      this.changed();
    };
    element.addEventListener("pointerup", end);
    element.addEventListener("pointercancel", end);
  }

  #intro() {
    const { file, rules } = this;
    if (!file) return [html("p", {}, "Choose a paint, then click or drag on the board.")];
    const named = html(
      "p",
      { class: "file" },
      html("b", {}, file.name),
      ...file.notes.map((note) => `; ${note}`),
    );
    const opened = recall("opened");
    if (!file.number || opened?.name !== file.name) return [named];
    /** @type {string[]} */
    const worlds = opened.worlds;
    const numbers = worlds.map(
      (_, at) => /** @type {[string, string]} */ ([`${at + 1}`, `${at + 1} of ${worlds.length}`]),
    );
    const open = (/** @type {string} */ number) =>
      visit(linkTo("editor", { rules: rules.name, world: worlds[+number - 1], number }));
    return [named, select("World", numbers, String(file.number), open)];
  }

  /** @param {number} axis */
  #sideInput(axis) {
    const { maxSide } = this.rules;
    const onchange = () => {
      const side = Math.max(1, Math.min(maxSide, Math.round(+input.value) || this.draft.size[axis]));
      if (+input.value > maxSide) tell(`The editor takes sides of up to ${maxSide}.`);
      if (this.draft.resize(/** @type {Point} */ (this.draft.size.with(axis, side))))
        tell("Some paint is now outside the board. Undo brings it back.");
      input.value = String(side);
      this.changed();
    };
    const input = html("input", { type: "number", min: 1, max: maxSide, onchange });
    return input;
  }

  #about() {
    const { rules } = this;
    const fields = ["Width", "Height"].map((label, axis) =>
      html("label", { class: "field" }, html("span", {}, label), this.sides[axis]),
    );
    const another = () => visit(linkTo("editor", { rules: rules.name, size: this.draft.size.join("x") }));
    const thin = rules.worldKind === "thin walls" ? " Shift and an arrow sets the wall on that side." : "";
    const turns = rules.startTurns ? " Paint the start again to turn it." : "";
    return [
      this.#siblings,
      html("div", { class: "actions" }, ...fields),
      html(
        "div",
        { class: "actions" },
        button("Random", "dice", another),
        button("Clear", "eraser", () => (this.draft.clear(), this.changed())),
        openButton(),
        copyLinkButton(),
      ),
      html(
        "p",
        { class: "muted" },
        `The arrows and the space bar paint too.${thin}${turns} Drop a file here to open it.`,
      ),
    ];
  }

  /** What can be done with the world, once it is a lawful one. */
  #uses() {
    const { rules, saver, context } = this;
    const open = (/** @type {(verdict: Verdict) => string} */ link) =>
      once(async () => visit(link(await this.#lawful())));
    // Whoever has read "No guess needed" plays a puzzle. A race is still judged by who wins it.
    const on = (/** @type {string} */ page) =>
      open(({ world, grade }) =>
        linkTo(page, { rules: rules.name, world, puzzle: rules.players > 1 ? "" : grade?.difficulty }),
      );
    return html(
      "fieldset",
      { class: "actions" },
      button("Play it", "play", on(rules.page), { class: "primary" }),
      button("Watch", "eye", on("watch")),
      saver.element,
      button(
        "Download",
        "save",
        once(() => saver.save(() => this.#lawful())),
      ),
      rules.name === context.site.refereed &&
        button(
          "Referee it",
          "yes",
          open(({ world }) => refereeLink(world)),
        ),
    );
  }

  /** The world that is painted now, without waiting for a verdict that is slow or has failed. */
  async #lawful() {
    /** @type {Verdict} */
    const verdict = this.#fresh ?? (await this.#ask(false));
    if (verdict.problem) throw new Refusal(`This is not a world yet: ${verdict.problem}.`, 400);
    return verdict;
  }

  /** @param {boolean} graded */
  #ask(graded) {
    return ask("judge_world", { rules: this.rules.name, ...this.draft.painting(), graded });
  }

  #draw() {
    const picture = this.draft.picture(this.#signs);
    if (this.brush.cell.some((place, axis) => place >= picture.size[axis])) this.brush.cell = [0, 0];
    this.board.draw(picture, { cursor: this.brush.cursor });
    return picture;
  }

  /** Bring the address, and all else that depends on the painting, up to date. */
  #showState() {
    const { rules, draft, history } = this;
    const [paint, world] = [String(draft), this.#fresh?.world];
    settleLink(linkTo("editor", { rules: rules.name, ...(world ? { world } : { paint }) }));
    this.#undo.disabled = !history.canGo(-1);
    this.#redo.disabled = !history.canGo(1);
    this.sides.forEach((input, axis) => {
      if (input.dataset.shown !== `${draft.size[axis]}`)
        input.value = input.dataset.shown = `${draft.size[axis]}`;
    });

    /** Thin walls and wall cells are made into each other by Python. @param {Rules} other */
    function linkUnder(other) {
      if (other.family !== rules.family) return linkTo("editor", { rules: other.name });
      const converts =
        other.worldKind !== rules.worldKind && [other, rules].some((each) => each.worldKind === "thin walls");
      return linkTo("editor", { rules: other.name, ...(converts ? { world } : { paint }) });
    }
    const paintable = this.context.site.rules.filter((other) => other.paint.length);
    const links = paintable.map(linkUnder);
    const shown = this.#siblings.querySelectorAll("a");
    // Changed in place, or a verdict that came during a click would take the link from under it.
    shown.forEach((link, at) => link.setAttribute("href", links[at]));
    if (!shown.length)
      fill(
        this.#siblings,
        choices(
          "Rules",
          paintable.map((other, at) => [other.name, links[at], other === rules]),
        ),
      );
  }

  /** Ask about one painting at a time, and again if it has changed meanwhile. */
  async #judge() {
    const fresh = this.#fresh;
    if (fresh) return this.#showVerdict(fresh);
    this.#verdict.ariaBusy = "true";
    this.uses.disabled = false;
    if (this.#isAsking) return;
    const paint = String(this.draft);
    this.#isAsking = true;
    try {
      this.#judged = { paint, verdict: await this.#ask(true) };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (paint === String(this.draft)) return this.#showFailure(error);
    } finally {
      this.#isAsking = false;
    }
    this.#judge();
  }

  /** @param {Verdict} verdict */
  #showVerdict(verdict) {
    if (verdict.formats) this.saver.offer(verdict.formats);
    const cautions = [...(verdict.cautions ?? []), ...this.saver.caution];
    fill(this.#verdict, ...verdictLines({ ...verdict, cautions }, this.rules.theme)).ariaBusy = null;
    this.uses.disabled = Boolean(verdict.problem);
    this.#signs = pictureOf(verdict.frame ?? {});
    this.#draw();
    if (!this.#stroke) this.#showState();
  }

  /** @param {Refusal} error */
  #showFailure(error) {
    const again = button("Try again", "again", () => this.#judge());
    fill(this.#verdict, verdictLine("warning", "No verdict", error.message), again).ariaBusy = null;
    this.#signs = { ...blankPicture(), pieces: this.#signs.pieces };
    this.#draw();
  }
}
