/** A person plays: the race, a cave or a maze. */

import { chosenRules, copyLinkButton, linkTo, newSeed, settleLink, visit } from "fogwalk/app/links.js";
import { speak } from "fogwalk/app/messages.js";
import { Board } from "fogwalk/board/board.js";
import { Brush, nearestCell, STEPS } from "fogwalk/board/brush.js";
import { blankPicture, marksAt, setMark } from "fogwalk/board/picture.js";
import { Game } from "fogwalk/pages/play/live_game.js";
import { Moves, wayOf } from "fogwalk/pages/play/moves.js";
import { pad } from "fogwalk/pages/play/pad.js";
import { resultCard } from "fogwalk/pages/play/result.js";
import { intro, setupPanel } from "fogwalk/pages/play/setup.js";
import { art, button, faceOf, fill, html, onKeys } from "fogwalk/ui/dom.js";
import { keep, recall } from "fogwalk/ui/storage.js";
import { ignoreTapsAtFirst } from "fogwalk/ui/taps.js";
import { boardKey, boardWords, capital, cellWords, counted, inTheme, statusItems } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Point } from "fogwalk/board/picture.js" */

/** @param {Context} context */
export async function playPage(context) {
  const { site, page, signal } = context;
  /** @type {Context["query"]} the menu's link leads back to a game that is under way */
  const given = (!Object.keys(context.query).length && recall(`playing ${page}`)) || context.query;
  const rules = chosenRules(
    site.rules.filter((each) => each.page === page),
    given.rules,
  );
  /** @type {Context["query"]} */
  const query = {
    rules: rules.name,
    ...(rules.players > 1 && { rival: rules.bots[0] }),
    seed: newSeed(),
    ...given,
  };
  settleLink(linkTo(page, query));
  const game = new Game(query);
  await game.begin();
  const view = new PlayPage({ ...context, query }, rules, game);
  onKeys(signal, (key, event) => view.press(key, event.repeat));
  view.moved();
  view.moves.resume();
  return view.element;
}

class PlayPage {
  #advice = blankPicture();
  #isAsking = false;
  #wantsHints = Boolean(recall("hints"));
  #isPencilling = false;
  #news = html("p", { class: "news" });
  #waiting = html("p", { class: "queue muted small" });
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
  #notes = html(
    "div",
    { class: "commentary", tabindex: 0, role: "group", "aria-label": "Notes" },
    this.#news,
    this.#hint,
  );

  /**
   * @param {Context} context
   * @param {Rules} rules
   * @param {Game} game
   */
  constructor(context, rules, game) {
    const { page, query, signal } = context;
    this.page = page;
    this.rules = rules;
    this.hasPencil = rules.pencil.length > 0; // or else the board can be zoomed
    this.game = game;
    this.moves = new Moves(game, rules, signal, {
      moved: () => this.moved(),
      waiting: () => this.#showWaiting(),
    });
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
    this.pad = pad(rules, (action, event) =>
      this.moves.add({ action, ...(event.detail && { tappedAt: Date.now() }) }),
    );
    this.nextButtons = () => [
      button("New world", "dice", () => visit(linkTo(page, { ...query, seed: "", world: "" }))),
      button("Start again", "again", () => (this.game.forget(), visit(linkTo(page, query)))),
    ];
    const toggles = html("div", { class: "actions toggles" }, this.hintToggle, this.modeToggle);
    this.controls = html(
      "div",
      { class: "controls" },
      this.#notes,
      this.pad,
      this.brush.palette,
      toggles,
      this.#waiting,
    );
    const links = html("div", { class: "actions" }, this.nextButtons()[0], copyLinkButton());
    this.element = html(
      "div",
      { class: "board-page play-page" },
      intro(page, rules, game.briefing),
      html("div", { class: "surface" }, this.board.element),
      html(
        "section",
        { class: "side card", "aria-label": "Your game" },
        this.#status,
        this.controls,
        this.#rival,
      ),
      html("section", { class: "about" }, links, ...setupPanel(context, rules, game.briefing)),
    );
  }

  /**
   * @param {string} key
   * @param {boolean} isHeld
   */
  press(key, isHeld = false) {
    if (this.game.end) return this.#pressAfterTheEnd(key, isHeld);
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
      this.moves.add({ action: this.rules.keys[key], isHeld });
      return true;
    }
    this.#draw();
    return true;
  }

  /**
   * Enter opens the review. The game's own keys do nothing, as one too many is easily pressed.
   * @param {string} key
   * @param {boolean} isHeld
   */
  #pressAfterTheEnd(key, isHeld) {
    const isOnResult = document.activeElement?.matches(".result, main");
    if (key === "enter" && isOnResult && !isHeld && !this.controls.querySelector(".arriving"))
      this.controls.querySelector("button")?.click();
    return isOnResult && Object.hasOwn(this.rules.keys, key);
  }

  #showWaiting() {
    const { length } = this.game.waiting;
    fill(this.#waiting, length > 1 && `${counted(length, "move")} still to be played`);
  }

  moved() {
    const { game, rules } = this;
    keep(`playing ${this.page}`, !game.end && game.actions.length > 0 && game.query);
    if (game.end) {
      const card = resultCard(game, rules, this.nextButtons());
      if (this.moves.wasTapped || this.pad.contains(document.activeElement)) ignoreTapsAtFirst(card);
      fill(this.controls, card);
      card.focus({ preventScroll: true });
      card.querySelector("h2")?.scrollIntoView({ block: "nearest" });
      speak(card.querySelector("h2")?.textContent ?? "");
    } else {
      const facts = Object.entries(game.picture.status).map(([name, value]) => `${name}: ${value}.`);
      fill(this.#news, inTheme(rules.theme, game.news));
      speak([this.#news.textContent, boardWords(rules.theme, game.picture), ...facts].join(" "));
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
      board.draw(
        { ...game.picture, guesses, heat, labels, route },
        { pencil: game.pencil, doors: this.#doorLabels(), ...marking },
      );
    }
    const full = Number(game.query.battery ?? rules.options.battery);
    fill(this.#status, ...statusItems(rules.theme, game.picture.status, full));
    if (this.#hintText.textContent !== inTheme(rules.theme, text))
      fill(this.#hintText, inTheme(rules.theme, text));
    const key = (this.#key.textContent = boardKey(advice, rules.heatKey));
    const others = reasons.filter((reason) => reason !== key);
    fill(this.#reasons, ...others.map((reason) => html("li", {}, inTheme(rules.theme, reason))));
    this.#hint.hidden = !text;
    this.element.classList.toggle("hinted", this.#wantsHints && !game.end);
    this.hintToggle.ariaPressed = String(this.#wantsHints);
    this.modeToggle.ariaPressed = String(this.#isPencilling || board.zoomed);
    this.pad.hidden = this.#isPencilling;
    this.brush.palette.hidden = !this.#isPencilling;
    this.#rival.hidden = game.players.length < 2 || Boolean(game.end);
    if (!this.#rival.hidden) this.#drawRival();
  }

  /** The doors of a race look alike, but only one lets the person out. @returns {[string, string][]} */
  #doorLabels() {
    const { picture, players } = this.game;
    if (players.length < 2) return [];
    const doors = [...picture.marks.keys()].filter((key) => marksAt(picture.marks, key).includes("start"));
    return doors.map((key) => [key, key === String(picture.trail1[0]) ? "yours" : "theirs"]);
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
    const [x, y] = this.#here();
    const [east, north, tappedAt] = [point[0] - x, point[1] - y, Date.now()];
    if (this.rules.deadly) this.moves.add({ cell, tappedAt });
    else if (Math.abs(east) + Math.abs(north) >= 0.5) this.moves.add({ way: wayOf(east, north), tappedAt });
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
