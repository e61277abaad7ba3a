/** A person plays: the race, a cave or a maze. */

import { chosenRules, copyLinkButton, linkTo, newSeed, settleLink, visit } from "fogwalk/app/links.js";
import { speak, tell } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { Brush, nearestCell, STEPS } from "fogwalk/board/brush.js";
import { blankPicture, marksAt, setMark } from "fogwalk/board/picture.js";
import { Game } from "fogwalk/pages/play/live_game.js";
import { pad, walk } from "fogwalk/pages/play/pad.js";
import { resultCard } from "fogwalk/pages/play/result.js";
import { setupPanel } from "fogwalk/pages/play/setup.js";
import { art, button, faceOf, fill, html, onKeys } from "fogwalk/ui/dom.js";
import { keep, recall } from "fogwalk/ui/storage.js";
import { boardKey, boardWords, capital, cellWords, counted, inTheme, statusItems } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Point } from "fogwalk/board/picture.js" */

/** @param {Context} context */
export async function playPage(context) {
  const { site, page, signal } = context;
  const rules = chosenRules(
    site.rules.filter((each) => each.page === page),
    context.query.rules,
  );
  /** @type {Context["query"]} */
  const query = {
    rules: rules.name,
    ...(rules.players > 1 && { rival: rules.bots[0] }),
    seed: newSeed(),
    ...context.query,
  };
  settleLink(linkTo(page, query));
  const view = new PlayPage({ ...context, query }, rules);
  await view.game.begin();
  onKeys(signal, (key, event) => view.press(key, event.repeat));
  view.moved();
  return view.element;
}

class PlayPage {
  #advice = blankPicture();
  #isAsking = false;
  #wantsHints = Boolean(recall("hints"));
  #isPencilling = false;
  #isWarned = false;
  #status = html("dl", { class: "status" });
  #rival = html("div", { class: "player" });
  #hintText = html("p", { "aria-live": "polite" });
  #key = html("p", { class: "muted small" });
  #reasons = html("ul");
  #hint = html(
    "div",
    { class: "hint" },
    this.#hintText,
    this.#key,
    html("details", {}, html("summary", {}, "All the reasons"), this.#reasons),
  );

  /**
   * @param {Context} context
   * @param {Rules} rules
   */
  constructor(context, rules) {
    const { page, query } = context;
    this.rules = rules;
    this.hasPencil = rules.pencil.length > 0; // or else the board can be zoomed
    this.game = new Game(query, () => this.moved());
    this.board = new Board(rules.theme, { names: [query.rival] });
    this.board.zoomed = !rules.deadly && matchMedia("(max-width: 700px)").matches;
    this.board.element.tabIndex = 0;
    this.board.element.addEventListener("click", (event) => this.#click(event, this.#isPencilling));
    if (this.hasPencil)
      this.board.element.addEventListener("contextmenu", (event) => this.#click(event, true));
    this.brush = new Brush(this.board, rules.pencil, {
      paint: (cell) => this.#pencil(cell),
      moved: () => this.#pointed(),
    });

    const toggle = (
      /** @type {string} */ label,
      /** @type {string} */ picture,
      /** @type {string} */ key,
    ) => {
      const made = button(
        label,
        picture,
        () => (this.press(key), this.board.element.focus({ preventScroll: true })),
      );
      made.append(html("kbd", { "aria-hidden": "true" }, key));
      return made;
    };
    this.hintToggle = toggle("Hints", "hint", "h");
    this.modeToggle = this.hasPencil ? toggle("Pencil", "pencil", "n") : toggle("Zoom", "zoom", "z");
    this.pad = pad(rules, (action) => this.#act(action));
    this.nextButtons = () => [
      button("New world", "dice", () => visit(linkTo(page, { ...query, seed: "", world: "" }))),
      button("Start again", "again", () => (this.game.forget(), visit(linkTo(page, query)))),
    ];
    const toggles = html("div", { class: "actions toggles" }, this.hintToggle, this.modeToggle);
    this.controls = html("div", { class: "controls" }, this.#hint, this.pad, this.brush.palette, toggles);
    const links = html("div", { class: "actions" }, this.nextButtons()[0], copyLinkButton());
    this.element = html(
      "div",
      { class: "board-page" },
      html(
        "section",
        { class: "about" },
        html("h1", {}, capital(page)),
        ...setupPanel(context, rules),
        links,
      ),
      html("div", { class: "surface" }, this.board.element),
      html(
        "section",
        { class: "side card", "aria-label": "Your game" },
        this.#status,
        this.controls,
        this.#rival,
      ),
    );
  }

  /**
   * @param {string} key
   * @param {boolean} isHeld  a held key runs on in a maze, but not where one step too many ends the game
   */
  press(key, isHeld = false) {
    if (this.game.end) return false;
    if (key === "h") {
      keep("hints", (this.#wantsHints = !this.#wantsHints));
      this.#advice = { ...blankPicture(), text: "Thinking…" };
      this.#advise();
    } else if (this.hasPencil && (key === "n" || (key === "escape" && this.#isPencilling))) {
      this.#isPencilling = !this.#isPencilling;
      this.brush.cell = this.#here();
    } else if (!this.hasPencil && key === "z") {
      this.board.zoomed = !this.board.zoomed;
    } else if (this.#isPencilling) {
      return this.brush.press(key);
    } else {
      if (!Object.hasOwn(this.rules.keys, key)) return false;
      const action = this.rules.keys[key];
      if (!isHeld || !(this.rules.deadly || this.rules.resignations.includes(action))) this.#act(action);
      return true;
    }
    this.#draw();
    return true;
  }

  /** A key that throws the game away must be pressed twice running. @param {string} action */
  #act(action) {
    if (this.rules.resignations.includes(action) && !this.#isWarned) {
      this.#isWarned = true;
      return tell(`Once more to ${action}, which ends your game.`);
    }
    if (this.#isWarned) tell();
    this.#isWarned = false;
    this.game.play(action);
  }

  moved() {
    const { game, rules } = this;
    if (game.end) {
      const card = resultCard(game, rules, this.nextButtons());
      fill(this.controls, card);
      card.querySelector("button")?.focus({ preventScroll: true });
      speak(card.querySelector("h2")?.textContent ?? "");
    } else {
      const facts = Object.entries(game.picture.status).map(([name, value]) => `${name}: ${value}.`);
      speak([boardWords(rules.theme, game.picture), ...facts].join(" "));
      this.#advice.route = [];
      this.#hint.ariaBusy = this.#wantsHints ? "true" : null;
      this.#advise();
    }
    this.#draw();
  }

  /** Ask for one hint at a time, and again if the game has moved on meanwhile. */
  async #advise() {
    if (!this.#wantsHints || this.#isAsking || this.game.end) return;
    const asked = this.game.actions.length;
    this.#isAsking = true;
    this.#advice = await this.game.hint();
    this.#isAsking = false;
    if (asked !== this.game.actions.length) return void this.#advise();
    this.#hint.ariaBusy = null;
    this.#draw();
  }

  #draw() {
    const { game, board, rules } = this;
    const advice = this.#wantsHints ? this.#advice : blankPicture();
    const { guesses, heat, labels, route, text, reasons } = advice;
    board.zoomed &&= !game.end;
    if (game.end) {
      board.draw(game.end.truth);
    } else {
      const marking = this.#isPencilling ? { cursor: this.brush.cursor } : { targets: this.#neighbours() };
      board.draw({ ...game.picture, guesses, heat, labels, route }, { pencil: game.pencil, ...marking });
    }
    const full = Number(game.query.battery ?? rules.options.battery);
    fill(this.#status, ...statusItems(rules.theme, game.picture.status, full));
    if (this.#hintText.textContent !== inTheme(rules.theme, text))
      fill(this.#hintText, inTheme(rules.theme, text));
    const key = (this.#key.textContent = boardKey(advice, rules.heatKey));
    const others = reasons.filter((reason) => reason !== key);
    fill(this.#reasons, ...others.map((reason) => html("li", {}, inTheme(rules.theme, reason))));
    this.#hint.hidden = !text;
    this.hintToggle.ariaPressed = String(this.#wantsHints);
    this.modeToggle.ariaPressed = String(this.#isPencilling || board.zoomed);
    this.pad.hidden = this.#isPencilling;
    this.brush.palette.hidden = !this.#isPencilling;
    this.#rival.hidden = game.players.length < 2 || Boolean(game.end);
    if (!this.#rival.hidden) this.#drawRival();
  }

  #drawRival() {
    const [{ theme }, { rival }, [{ outcome, steps }]] = [this.rules, this.game.query, this.game.players];
    const doing = outcome === "died" ? "is out of the race" : `has made ${counted(steps, "move")}`;
    const words = html("div", {}, html("h2", {}, capital(rival)), html("p", {}, doing));
    fill(this.#rival, art(theme, faceOf(theme, 0, [rival])), words);
  }

  /** @returns {Point} */
  #here() {
    const [x, y] = this.game.picture.pieces[0];
    return [x, y];
  }

  #neighbours() {
    const [[x, y], [width, height]] = [this.#here(), this.game.picture.size];
    const around = Object.values(STEPS).map(([dx, dy]) => /** @type {Point} */ ([x + dx, y + dy]));
    return around.filter(
      ([column, row]) => this.rules.deadly && column >= 0 && row >= 0 && column < width && row < height,
    );
  }

  /**
   * Where a step can be fatal, a click must be on a neighbour. Elsewhere it need only point the way.
   * @param {MouseEvent} event
   * @param {boolean} pencils
   */
  #click(event, pencils) {
    const point = this.board.pointAt(event);
    const cell = nearestCell(point);
    if (this.game.end || !this.board.holds(cell)) return;
    event.preventDefault();
    this.brush.showsCursor = false;
    if (pencils) return this.#pencil(cell);
    const [x, y, facing] = this.game.picture.pieces[0];
    const [dx, dy] = this.rules.deadly ? [cell[0] - x, cell[1] - y] : [point[0] - x, point[1] - y];
    const distance = Math.abs(dx) + Math.abs(dy);
    if (!this.game.isIdle || (this.rules.deadly ? distance !== 1 : distance < 0.5)) return;
    const way = Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? 90 : 270) : dy > 0 ? 0 : 180;
    for (const action of walk(this.rules, way, facing ?? 0)) this.#act(action);
  }

  /** @param {Point} cell */
  #pencil(cell) {
    const { pencil } = this.game;
    setMark(pencil, cell, this.brush.mark, !marksAt(pencil, cell).includes(this.brush.mark));
    this.brush.cell = cell;
    this.game.save();
    this.#pointed();
  }

  #pointed() {
    const { cell } = this.brush;
    const notes = marksAt(this.game.pencil, cell).map((mark) => `. Pencilled ${mark}`);
    speak(cellWords(this.rules.theme, this.game.picture, cell) + notes.join(""));
    this.#draw();
  }
}
