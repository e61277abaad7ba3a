/** Marking cells by pointer or by keyboard: the pencil in a game, and the editor's paint. */

import { art, html, icon } from "fogwalk/ui/dom.js";
import { capital, inTheme } from "fogwalk/ui/words.js";

/** @import { Board } from "fogwalk/board/board.js" */
/** @import { Point } from "fogwalk/board/picture.js" */

/** @type {Record<string, Point>} */
export const STEPS = { up: [0, 1], right: [1, 0], down: [0, -1], left: [-1, 0] };

export class Brush {
  /** @type {Point} */
  cell = [0, 0];
  showsCursor = false;

  /**
   * @param {Board} board
   * @param {string[]} marks
   * @param {{paint: (cell: Point) => void, moved: () => void}} page
   */
  constructor(board, marks, page) {
    this.board = board;
    this.marks = marks;
    this.page = page;
    this.mark = marks[0];
    this.buttons = marks.map((mark, index) => {
      const swatch =
        mark === "erase"
          ? icon("eraser")
          : (art(board.theme, mark) ?? html("span", { class: `swatch ${mark}` }));
      const name = capital(inTheme(board.theme, mark));
      const key = html("kbd", { "aria-hidden": "true" }, index + 1);
      const onmousedown = (/** @type {Event} */ event) => event.preventDefault(); // the space bar is for painting
      return html(
        "button",
        { type: "button", onclick: () => this.choose(index), onmousedown },
        swatch,
        name,
        key,
      );
    });
    this.palette = html("div", { class: "palette", role: "group", "aria-label": "Marks" }, ...this.buttons);
    this.choose(0);
  }

  get cursor() {
    return this.showsCursor ? this.cell : undefined;
  }

  /** @param {number} index */
  choose(index) {
    this.mark = this.marks[index];
    this.buttons.forEach((each, at) => (each.ariaPressed = String(at === index)));
  }

  /**
   * A digit chooses a mark, the arrows move the cursor, and Space or Enter marks its cell.
   * @param {string} key
   * @returns {boolean} whether the key was one of these
   */
  press(key) {
    if (/^[1-9]$/.test(key) && +key <= this.marks.length) {
      this.choose(+key - 1);
    } else if (key === "space" || key === "enter") {
      this.showsCursor = true;
      this.page.paint(this.cell);
    } else if (Object.hasOwn(STEPS, key)) {
      /** @type {Point} */
      const next = [this.cell[0] + STEPS[key][0], this.cell[1] + STEPS[key][1]];
      if (this.board.holds(next)) this.cell = next;
      this.showsCursor = true;
      this.board.element.focus({ preventScroll: true });
      this.page.moved();
    } else {
      return false;
    }
    return true;
  }
}

/**
 * @param {Point} point
 * @returns {Point}
 */
export function nearestCell([x, y]) {
  return [Math.round(x) + 0, Math.round(y) + 0]; // adding turns −0 into 0
}
