/** What a board shows, put together from the frames that frames.py makes. */

/** @typedef {[x: number, y: number]} Point */
/** @typedef {[x: number, y: number, facing: number | null, alive: boolean, seat: number]} Piece */
/** @typedef {Record<string, any>} Frame */
/** @typedef {ReturnType<typeof blankPicture>} Picture */

const CHECKPOINT_EVERY = 256;

export function blankPicture() {
  return {
    size: /** @type {Point} */ ([1, 1]),
    fog: false,
    thin: false,
    pieces: /** @type {Piece[]} */ ([]),
    status: /** @type {Record<string, string | number>} */ ({}),
    marks: /** @type {Map<string, string>} */ (new Map()),
    seen: /** @type {Map<string, 1>} */ (new Map()),
    walls: /** @type {Map<string, 1>} */ (new Map()),
    trail0: /** @type {Point[]} */ ([]),
    trail1: /** @type {Point[]} */ ([]),
    guesses: /** @type {Map<string, string>} */ (new Map()),
    heat: /** @type {Map<string, number>} */ (new Map()),
    labels: /** @type {Map<string, string>} */ (new Map()),
    route: /** @type {Point[]} */ ([]),
    text: "",
    reasons: /** @type {string[]} */ ([]),
  };
}

/**
 * @param {Picture} picture  is changed
 * @param {Frame} frame
 */
export function apply(picture, frame) {
  const fields = /** @type {Frame} */ (picture);
  for (const [name, change] of Object.entries(frame)) {
    const field = fields[name];
    if (field instanceof Map) {
      for (const key in change) change[key] === null ? field.delete(key) : field.set(key, change[key]);
    } else if (name === "route" || name.startsWith("trail")) {
      field.length = change[0];
      for (const point of change.slice(1)) field.push(point);
    } else {
      fields[name] = change;
    }
  }
  return picture;
}

/** @param {Frame} frame */
export function pictureOf(frame) {
  return apply(blankPicture(), frame);
}

/**
 * A function that gives the picture at any frame. Going back starts from a checkpoint, so no seek is long.
 * @param {Frame[]} frames
 */
export function seeker(frames) {
  /** @type {Picture[]} */
  const checkpoints = [];
  let picture = blankPicture();
  let applied = 0;
  return (/** @type {number} */ index) => {
    const wanted = Math.min(index + 1, frames.length);
    const nearest = Math.min(Math.floor(wanted / CHECKPOINT_EVERY), checkpoints.length - 1);
    if (wanted < applied || nearest * CHECKPOINT_EVERY > applied) {
      [picture, applied] = [copied(checkpoints[nearest]), nearest * CHECKPOINT_EVERY];
    }
    for (; applied < wanted; applied++) {
      if (applied === checkpoints.length * CHECKPOINT_EVERY) checkpoints.push(copied(picture));
      apply(picture, frames[applied]);
    }
    return picture;
  };
}

/** @param {Picture} picture */
function copied(picture) {
  const copy = (/** @type {unknown} */ field) =>
    field instanceof Map ? new Map(field) : Array.isArray(field) ? [...field] : field;
  const fields = Object.entries(picture).map(([name, field]) => [name, copy(field)]);
  return /** @type {Picture} */ (Object.fromEntries(fields));
}

/**
 * @param {string} key  "x,y", perhaps with more after it
 * @returns {Point}
 */
export function cellOf(key) {
  return [parseInt(key), parseInt(key.slice(key.indexOf(",") + 1))];
}

/**
 * @param {Map<string, string>} layer
 * @param {Point | string} cell
 */
export function marksAt(layer, cell) {
  return layer.get(String(cell))?.split(" ").filter(Boolean) ?? [];
}

/**
 * A layer's cell with one mark put in or taken out.
 * @param {Map<string, string>} layer  is changed
 * @param {Point | string} cell
 * @param {string} mark
 * @param {boolean} present
 */
export function setMark(layer, cell, mark, present) {
  const marks = marksAt(layer, cell).filter((other) => other !== mark);
  if (present) marks.push(mark);
  marks.length ? layer.set(String(cell), marks.join(" ")) : layer.delete(String(cell));
}

/** Caves and offices are drawn as tiles; mazes as one floor. @param {string} theme */
export function isTiled(theme) {
  return theme !== "maze" && theme !== "mouse";
}
