/** A board on the page. It is given a whole picture each time, and changes only the elements that differ. */

import { GROUNDS, Layers, LINES, POINTERS } from "fogwalk/board/layers.js";
import { isTiled } from "fogwalk/board/picture.js";
import { artId, faceOf, fill, svg } from "fogwalk/ui/dom.js";
import { boardWords } from "fogwalk/ui/words.js";

/** @import { Extras, Sprite } from "fogwalk/board/layers.js" */
/** @import { Picture, Piece, Point } from "fogwalk/board/picture.js" */

const ZOOMED_SIDE = 15; // cells
const LARGE_SIDE = 6; // a longer side gets larger figures, so that they can still be read

export class Board {
  #paths = new Map([...GROUNDS, ...LINES, ...POINTERS].map((kind) => [kind, svg("path", { class: kind })]));
  #frame = svg("rect", { class: "frame", rx: 16 });
  #axes = svg("g");
  #sprites = svg("g");
  #pieces = svg("g");
  #badges = svg("g");
  /** @type {WeakMap<Element, string>} what each element was last made to show */
  #shown = new WeakMap();
  /** @type {Point} */
  #size = [0, 0];

  /**
   * @param {string} theme
   * @param {{label?: string, axes?: boolean, names?: string[]}} options  the names are the players', by seat
   */
  constructor(theme, { label = "The board", axes = true, names = [] } = {}) {
    this.theme = theme;
    this.label = label;
    this.names = names;
    this.hasAxes = axes && isTiled(theme);
    this.zoomed = false;
    const paths = (/** @type {string[]} */ kinds) => kinds.map((kind) => this.#paths.get(kind));
    const layers = [
      ...paths(GROUNDS),
      ...paths(LINES),
      this.#sprites,
      ...paths(POINTERS),
      this.#pieces,
      this.#badges,
    ];
    this.element = svg("svg", { class: `board ${theme}`, role: "img" }, this.#frame, this.#axes, ...layers);
  }

  /**
   * @param {Picture} picture
   * @param {Extras} extras
   */
  draw(picture, extras = {}) {
    const layers = new Layers(this.theme, picture, extras);
    const view = this.#fit(picture);
    for (const [kind, outline] of Object.entries(layers.paths())) {
      const path = this.#paths.get(kind);
      if (path && this.#differs(path, outline)) path.setAttribute("d", outline);
    }
    this.#place(this.#sprites, layers.sprites(view));
    this.#place(this.#badges, layers.badges());
    while (this.#pieces.children.length > picture.pieces.length) this.#pieces.lastChild?.remove();
    picture.pieces.forEach((piece, index) => this.#movePiece(piece, index, picture.pieces, layers));
    this.element.setAttribute("aria-label", `${this.label}. ${boardWords(this.theme, picture)}`);
  }

  /**
   * Where a pointer is, in cells: the middle of a cell is a whole number.
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointAt(event) {
    const { x, y } = new DOMPoint(event.clientX, event.clientY).matrixTransform(
      this.element.getScreenCTM()?.inverse(),
    );
    return [x / 100 - 0.5, this.#size[1] - 0.5 - y / 100];
  }

  /** @param {Point} cell */
  holds([x, y]) {
    return x >= 0 && y >= 0 && x < this.#size[0] && y < this.#size[1];
  }

  /**
   * @param {Element} element
   * @param {string} content
   */
  #differs(element, content) {
    return this.#shown.get(element) !== content && this.#shown.set(element, content);
  }

  /** The part of the board that is shown: its left, top, width and height. @param {Picture} picture */
  #fit({ size, pieces }) {
    const [columns, rows] = (this.#size = size);
    const rim = isTiled(this.theme) ? 5 : 24;
    const gutter = this.hasAxes ? 20 : 0;
    let view = [-rim - gutter, -rim, 100 * columns + 2 * rim + gutter, 100 * rows + 2 * rim + gutter];
    if (this.zoomed && pieces.length) {
      const [wide, high] = size.map((side) => Math.min(side, ZOOMED_SIDE));
      const left = Math.max(0, Math.min(columns - wide, pieces[0][0] - (wide - 1) / 2));
      const top = Math.max(0, Math.min(rows - high, rows - 1 - pieces[0][1] - (high - 1) / 2));
      view = [100 * left - rim, 100 * top - rim, 100 * wide + 2 * rim, 100 * high + 2 * rim];
    }
    if (this.#differs(this.element, String(view))) {
      this.element.setAttribute("viewBox", view.join(" "));
      this.element.style.setProperty("--shape", String(view[2] / view[3]));
    }
    if (this.#differs(this.#frame, String(size))) this.#drawFrame(rim);
    return view;
  }

  /** @param {number} rim */
  #drawFrame(rim) {
    const [columns, rows] = this.#size;
    this.element.classList.toggle("large", Math.max(columns, rows) > LARGE_SIDE);
    const box = { x: -rim, y: -rim, width: 100 * columns + 2 * rim, height: 100 * rows + 2 * rim };
    for (const [name, value] of Object.entries(box)) this.#frame.setAttribute(name, String(value));
    const numbers = (/** @type {number} */ count) =>
      Array.from({ length: this.hasAxes ? count : 0 }, (_, i) => i + 1);
    fill(
      this.#axes,
      ...numbers(columns).map((n) => svg("text", { class: "axis", x: 100 * n - 50, y: 100 * rows + 22 }, n)),
      ...numbers(rows).map((n) => svg("text", { class: "axis", x: -16, y: 100 * (rows - n) + 55 }, n)),
    );
  }

  /**
   * @param {SVGGElement} group
   * @param {Iterable<Sprite>} sprites
   */
  #place(group, sprites) {
    const wanted = new Map([...sprites].map((sprite) => [JSON.stringify(sprite), sprite]));
    if (!this.#differs(group, [...wanted.keys()].join())) return;
    const old = new Map([...group.children].map((child) => [this.#shown.get(child), child]));
    const children = [...wanted].map(([key, [tag, attributes, text]]) => {
      const child = old.get(key) ?? svg(tag, attributes, text);
      this.#shown.set(child, key);
      return child;
    });
    group.replaceChildren(...children);
  }

  /**
   * @param {Piece} piece
   * @param {number} index
   * @param {Piece[]} all
   * @param {Layers} layers
   */
  #movePiece([x, y, facing, alive, seat], index, all, layers) {
    const group = /** @type {SVGGElement} */ (this.#pieces.children[index] ?? svg("g", { class: "piece" }));
    const turns = facing !== null && alive;
    if (this.#differs(group, String([turns, alive, seat]))) fill(group, ...this.#figure(turns, alive, seat));
    const shared = all.filter((other) => other[0] === x && other[1] === y).length > 1;
    const [left, top] = layers.at([x, y], 50);
    group.style.transform = `translate(${left + (shared ? 18 - 36 * seat : 0)}px, ${top}px)`;
    const dial = /** @type {SVGGElement | null} */ (group.querySelector("g"));
    if (dial && facing !== null) {
      const before = parseFloat(dial.style.rotate || `${facing}`);
      dial.style.rotate = `${facing + 360 * Math.round((before - facing) / 360)}deg`; // the short way round
    }
    if (!group.parentNode) this.#pieces.append(group);
  }

  /**
   * @param {boolean} turns
   * @param {boolean} alive
   * @param {number} seat
   */
  #figure(turns, alive, seat) {
    const tiled = isTiled(this.theme);
    const usual = tiled ? 56 : this.theme === "maze" ? 150 : 100;
    const use = (/** @type {string} */ mark, side = usual) => {
      return svg("use", {
        href: `#${artId(this.theme, mark)}`,
        x: -side / 2,
        y: -side / 2,
        width: side,
        height: side,
      });
    };
    const face = alive ? use(faceOf(this.theme, seat, this.names)) : use("fallen", 0.7 * usual);
    if (!turns) return [face];
    return tiled ? [face, svg("g", {}, use("facing", 90))] : [svg("g", {}, use("turning"))];
  }
}
