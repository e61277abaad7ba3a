/** A world while it is being painted. Whether it is lawful, and can be won, is for the server to say. */

import { nearestCell } from "fogwalk/board/brush.js";
import { cellOf, marksAt, pictureOf, setMark } from "fogwalk/board/picture.js";

/** @import { Frame, Point } from "fogwalk/board/picture.js" */

const ONE_OF_A_KIND = ["wumpus", "gold", "start", "recharger"];
const PAINT = [...ONE_OF_A_KIND, "pit", "wall", "goal"];
const LANDMARKS = ["start", "goal"];

export class Draft {
  /**
   * @param {Frame} frame
   * @param {string[]} paint  the marks that these rules let one paint
   */
  constructor(frame, paint) {
    this.hasStart = paint.includes("start");
    this.picture = pictureOf(frame);
    this.facing = this.hasStart ? (this.picture.pieces[0][2] ?? 0) : 0;
    const { walls } = this.picture;
    const sides = [...walls.keys()];
    walls.clear();
    for (const side of sides) this.setWall(cellOf(side), side.split(",")[2], true);
  }

  /** What the server is sent. */
  paint() {
    const { size, marks, walls } = this.picture;
    const cells = [...marks.keys()].flatMap((key) =>
      marksAt(marks, key).map((mark) => [...cellOf(key), mark]),
    );
    const edges = [...walls.keys()].map((key) => [...cellOf(key), key.split(",")[2]]);
    return {
      size,
      facing: this.facing,
      marks: cells.filter(([, , mark]) => PAINT.includes(String(mark))),
      walls: edges,
    };
  }

  /**
   * @param {Point} cell
   * @param {string} mark
   */
  has(cell, mark) {
    return marksAt(this.picture.marks, cell).includes(mark);
  }

  /**
   * @param {Point} cell
   * @param {string} mark  or "erase"
   * @param {boolean} present
   */
  set(cell, mark, present) {
    const { marks } = this.picture;
    if (mark === "erase")
      return PAINT.forEach((each) => each !== "start" && setMark(marks, cell, each, false));
    if (mark === "start") return this.#setStart(cell);
    if (mark === "wall" && marksAt(marks, cell).some((other) => other !== "wall")) return;
    if (present && ONE_OF_A_KIND.includes(mark))
      for (const key of [...marks.keys()]) setMark(marks, key, mark, false);
    setMark(marks, cell, "wall", false);
    setMark(marks, cell, mark, present);
  }

  /**
   * @param {Point} cell
   * @param {string} side
   */
  hasWall(cell, side) {
    return this.picture.walls.has(this.#edge(cell, side) ?? "");
  }

  /**
   * @param {Point} cell
   * @param {string} side
   * @param {boolean} present
   */
  setWall(cell, side, present) {
    const edge = this.#edge(cell, side);
    if (edge) present ? this.picture.walls.set(edge, 1) : this.picture.walls.delete(edge);
  }

  /** @param {Point} size */
  resize(size) {
    const { picture } = this;
    picture.size = size;
    for (const layer of [picture.marks, picture.walls]) {
      for (const key of layer.keys())
        if (cellOf(key).some((place, axis) => place >= size[axis])) layer.delete(key);
    }
    picture.pieces = picture.pieces.filter(([x, y]) => x < size[0] && y < size[1]);
  }

  clear() {
    const { marks, walls } = this.picture;
    walls.clear();
    for (const key of marks.keys())
      if (!marksAt(marks, key).some((mark) => LANDMARKS.includes(mark))) marks.delete(key);
  }

  /** Painting the start where it already is turns it. @param {Point} cell */
  #setStart(cell) {
    const { marks } = this.picture;
    if (this.has(cell, "start")) this.facing = (this.facing + 90) % 360;
    for (const key of [...marks.keys()]) setMark(marks, key, "start", false);
    setMark(marks, cell, "wall", false);
    setMark(marks, cell, "start", true);
    this.picture.pieces = [[...cell, this.facing, true, 0]];
  }

  /**
   * One name for a thin wall, from whichever side it is seen; none for the border, which is always there.
   * @param {Point} cell
   * @param {string} side
   */
  #edge([x, y], side) {
    const [width, height] = this.picture.size;
    const [column, row] = [x + Number(side === "east"), y + Number(side === "north")];
    if (side === "east" || side === "west")
      return column > 0 && column < width ? `${column},${row},west` : undefined;
    return row > 0 && row < height ? `${column},${row},south` : undefined;
  }
}

/**
 * The side of its cell that a point is nearest, unless it is too near a corner to tell.
 * @param {Point} point
 */
export function nearestSide(point) {
  const [dx, dy] = nearestCell(point).map((middle, axis) => point[axis] - middle);
  if (Math.abs(Math.abs(dx) - Math.abs(dy)) < 0.15) return undefined;
  return Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "east" : "west") : dy > 0 ? "north" : "south";
}
