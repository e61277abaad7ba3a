/** One click or drag on the editor's board. Where it begins decides what it does all the way. */

import { nearestCell } from "fogwalk/board/brush.js";

/** @import { Point } from "fogwalk/board/picture.js" */
/** @import { Draft } from "fogwalk/pages/editor/draft.js" */

const MIDDLE = 0.25; // of a cell, from its centre: the eraser takes the cell's paint here, and a wall elsewhere

export class Stroke {
  /**
   * @param {Draft} draft
   * @param {string} mark
   * @param {Point} point
   */
  constructor(draft, mark, point) {
    const [cell, side] = [nearestCell(point), nearestSide(point)];
    const isInMiddle = point.every((place, axis) => Math.abs(place - cell[axis]) < MIDDLE);
    const erasesWalls = mark === "erase" && !(isInMiddle && draft.hasPaint(cell));
    this.draft = draft;
    this.mark = mark;
    this.point = point;
    this.isOnEdges = draft.rules.worldKind === "thin walls" && (mark === "wall" || erasesWalls);
    const isThere = this.isOnEdges ? side && draft.hasWall(cell, side) : draft.has(cell, mark);
    this.adds = mark !== "erase" && !isThere;
    this.#paint(point);
  }

  /** A quick drag skips cells, so paint all along the way since the last point. @param {Point} to */
  extend(to) {
    if (this.mark === "start") return;
    const from = this.point;
    const steps = Math.ceil(4 * Math.hypot(to[0] - from[0], to[1] - from[1]));
    for (let step = 1; step <= steps; step++) {
      const share = step / steps;
      this.#paint([from[0] + share * (to[0] - from[0]), from[1] + share * (to[1] - from[1])]);
    }
    this.point = to;
  }

  /** @param {Point} point */
  #paint(point) {
    const [cell, side] = [nearestCell(point), nearestSide(point)];
    if (cell.some((place, axis) => place < 0 || place >= this.draft.size[axis])) return;
    if (!this.isOnEdges) this.draft.set(cell, this.mark, this.adds);
    else if (side) this.draft.setWall(cell, side, this.adds);
  }
}

/**
 * The side of its cell that a point is nearest, unless it is too near a corner to tell.
 * @param {Point} point
 */
function nearestSide(point) {
  const [dx, dy] = nearestCell(point).map((middle, axis) => point[axis] - middle);
  if (Math.abs(Math.abs(dx) - Math.abs(dy)) < 0.15) return undefined;
  return Math.abs(dx) > Math.abs(dy) ? (dx > 0 ? "east" : "west") : dy > 0 ? "north" : "south";
}
