/** A world while it is being painted. Whether it is lawful, and can be won, is for Python to say. */

import { Refusal } from "fogwalk/app/api.js";
import { blankPicture, cellOf, marksAt, setMark } from "fogwalk/board/picture.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Picture, Point } from "fogwalk/board/picture.js" */
/** @typedef {[x: number, y: number, name: string]} Placed */
/** @typedef {{size: Point, marks: Placed[], walls: Placed[], facing: number, seed: string}} Painting */

const MARKS = ["pit", "wumpus", "gold", "wall", "goal", "recharger", "start"];
const SIDES = ["west", "south"]; // a thin wall is kept with the cell to its east or north
const LANDMARKS = ["start", "goal"];
const AS_TEXT = /^(\d{1,3})x(\d{1,3})_(0|90|180|270)_(\d{1,20})((?:_[a-z]+-[0-9a-f]{1,1024})*)$/;

export class Draft {
  /** The cells of each mark and side. Those outside the board are kept, for when it grows again. */
  #cells = new Map([...MARKS, ...SIDES].map((name) => [name, /** @type {Set<string>} */ (new Set())]));

  /**
   * @param {Rules} rules
   * @param {Painting} painting
   */
  constructor(rules, { size, marks, walls, facing, seed }) {
    this.rules = rules;
    this.size = size;
    this.facing = facing;
    this.seed = seed;
    for (const [x, y, name] of [...marks, ...walls]) this.#of(name).add(`${x},${y}`);
  }

  /**
   * @param {Rules} rules
   * @param {string} text  from `toString`
   */
  static parse(rules, text) {
    const found = AS_TEXT.exec(text);
    const [width, height] = [Number(found?.[1]), Number(found?.[2])];
    if (!found || Math.min(width, height) < 1 || Math.max(width, height) > rules.maxSide)
      throw new Refusal("The painting in this link is damaged; copy the whole link.", 400);
    /** @type {Placed[]} */
    const marks = [];
    for (const layer of found[5].split("_").slice(1)) {
      const [name, digits] = layer.split("-");
      const bits = [...BigInt(`0x${digits}`).toString(2)].reverse();
      bits.forEach((bit, at) => bit === "1" && marks.push([at % width, Math.floor(at / width), name]));
    }
    return new Draft(rules, { size: [width, height], marks, walls: [], facing: +found[3], seed: found[4] });
  }

  /** The whole painting for a link: its size, facing and seed, then a bit for each cell of each mark. */
  toString() {
    const layers = [...this.#cells.keys()].flatMap((name) => {
      const bits = this.#placed([name]).reduce(
        (all, [x, y]) => all | (1n << BigInt(y * this.size[0] + x)),
        0n,
      );
      return bits ? [`${name}-${bits.toString(16)}`] : [];
    });
    return [this.size.join("x"), this.facing, this.seed, ...layers].join("_");
  }

  /** @returns {Painting} */
  painting() {
    const { size, facing, seed } = this;
    return { size, facing, seed, marks: this.#placed(MARKS), walls: this.#placed(SIDES) };
  }

  /**
   * The paint, with what Python last added to it: the breezes, the stench and the start that the rules give.
   * @param {Picture} judged
   */
  picture(judged) {
    const { rules } = this;
    const picture = { ...blankPicture(), size: this.size, thin: rules.worldKind === "thin walls" };
    const [start] = rules.paint.includes("start") ? this.#placed(["start"]) : [];
    const own = MARKS.filter((mark) => mark !== "start" || start);
    for (const [x, y, mark] of this.#placed(own)) setMark(picture.marks, [x, y], mark, true);
    for (const [x, y, side] of this.#placed(SIDES)) picture.walls.set(`${x},${y},${side}`, 1);
    for (const key of judged.marks.keys()) {
      const added = this.#holds(cellOf(key)) ? marksAt(judged.marks, key) : [];
      for (const mark of added) if (!own.includes(mark)) setMark(picture.marks, key, mark, true);
    }
    const facing = rules.startTurns ? this.facing : (judged.pieces[0]?.[2] ?? null);
    // A player's figure would hide whatever is painted under it.
    const isClear = (/** @type {Point} */ cell) => rules.startTurns || !this.hasPaint(cell);
    picture.pieces = start ? [[start[0], start[1], facing, true, 0]] : judged.pieces;
    picture.pieces = picture.pieces.filter(([x, y]) => this.#holds([x, y]) && isClear([x, y]));
    return picture;
  }

  /**
   * @param {Point} cell
   * @param {string} mark
   */
  has(cell, mark) {
    return this.#of(mark).has(String(cell));
  }

  /** Whether the eraser would take something out of a cell. @param {Point} cell */
  hasPaint(cell) {
    return MARKS.some((mark) => mark !== "start" && this.has(cell, mark));
  }

  /**
   * @param {Point} cell
   * @param {string} mark  or "erase"
   * @param {boolean} present
   */
  set(cell, mark, present) {
    const key = String(cell);
    if (mark === "erase") {
      for (const each of MARKS) if (each !== "start") this.#of(each).delete(key);
    } else if (mark === "start" && this.has(cell, mark)) {
      if (this.rules.startTurns) this.facing = (this.facing + 90) % 360;
    } else if (!present) {
      this.#of(mark).delete(key);
    } else if (mark !== "wall" || !MARKS.some((other) => this.has(cell, other))) {
      if (this.rules.paintOnce.includes(mark)) this.#of(mark).clear();
      this.#of("wall").delete(key);
      this.#of(mark).add(key);
    }
  }

  /**
   * @param {Point} cell
   * @param {string} side
   */
  hasWall(cell, side) {
    return this.has(...edgeOf(cell, side));
  }

  /**
   * The border is always there, so it cannot be painted.
   * @param {Point} cell
   * @param {string} side
   * @param {boolean} present
   */
  setWall(cell, side, present) {
    const [[x, y], name] = edgeOf(cell, side);
    if (!this.#holds([x, y]) || (name === "west" ? x : y) === 0) return;
    present ? this.#of(name).add(`${x},${y}`) : this.#of(name).delete(`${x},${y}`);
  }

  /**
   * @param {Point} size
   * @returns {boolean} whether some paint is now outside
   */
  resize(size) {
    const count = () => this.#placed([...this.#cells.keys()]).length;
    const before = count();
    this.size = size;
    return count() < before;
  }

  clear() {
    for (const [name, cells] of this.#cells) if (!LANDMARKS.includes(name)) cells.clear();
  }

  /** @param {string} name */
  #of(name) {
    return this.#cells.get(name) ?? new Set();
  }

  /** @param {Point} cell */
  #holds([x, y]) {
    return x < this.size[0] && y < this.size[1];
  }

  /**
   * @param {string[]} names
   * @returns {Placed[]} those on the board
   */
  #placed(names) {
    return names.flatMap((name) => {
      const cells = [...this.#of(name)].map(cellOf).filter((cell) => this.#holds(cell));
      return cells.map((cell) => /** @type {Placed} */ ([...cell, name]));
    });
  }
}

/**
 * One name for a thin wall, from whichever side it is seen.
 * @param {Point} cell
 * @param {string} side
 * @returns {[Point, string]}
 */
function edgeOf([x, y], side) {
  if (side === "east") return [[x + 1, y], "west"];
  return side === "north" ? [[x, y + 1], "south"] : [[x, y], side];
}
