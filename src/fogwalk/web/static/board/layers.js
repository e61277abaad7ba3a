/** Where everything goes on a board. A cell is 100 units wide, and north is up. */

import { cellOf, isTiled, marksAt } from "fogwalk/board/picture.js";
import { artId } from "fogwalk/ui/dom.js";
import { percent } from "fogwalk/ui/words.js";

/** @import { Picture, Point } from "fogwalk/board/picture.js" */
/** @typedef {[tag: "use" | "text" | "circle" | "rect", attributes: Record<string, string | number>, text?: string]} Sprite */

/**
 * @typedef {object} Extras  what a page draws over a picture
 * @property {Map<string, string>} [pencil]
 * @property {{route: Point[], label: string}} [better]
 * @property {[cell: string, name: string][]} [doors]  a word to write beside each door
 * @property {Point[]} [targets]  cells that can be clicked
 * @property {Point} [cursor]
 */

const TILE = "m13 3h74q10 0 10 10v74q0 10-10 10h-74q-10 0-10-10v-74q0-10 10-10z";
const HEAT_LEVELS = [0, 0.15, 0.3, 0.5, 0.99, 1]; // the most that each shade stands for
/** @type {Record<string, string>} */
const EDGES = { north: "h100", west: "v100", south: "m0 100h100", east: "m100 0v100" };
/** @type {Record<string, Point>} */
const SIGN_CORNERS = { breeze: [8, 7], stench: [68, 7], start: [7, 69], glitter: [68, 68] };
/** @type {Record<string, Point>} */
const PENCIL_CORNERS = { pit: [23, 23], wumpus: [77, 23], safe: [23, 77], gold: [77, 77] };
const OUTLINED = ["wall", "goal", "finding"]; // marks that are drawn as paths

export const GROUNDS = [
  "fog",
  "grid",
  "floor",
  ...HEAT_LEVELS.map((_, level) => `heat heat-${level}`),
  "goal",
  "wall",
];
export const LINES = ["posts", "edges", "trail seat-0", "trail seat-1", "route", "targets"];
export const POINTERS = ["better", "better-head", "finding", "cursor"];

export class Layers {
  /**
   * @param {string} theme
   * @param {Picture} picture
   * @param {Extras} extras
   */
  constructor(theme, picture, extras) {
    this.theme = theme;
    this.picture = picture;
    this.extras = extras;
    this.tiled = isTiled(theme);
  }

  /**
   * @param {Point | string} cell
   * @param {number} inset
   * @returns {Point}
   */
  at(cell, inset = 0) {
    const [x, y] = typeof cell === "string" ? cellOf(cell) : cell;
    return [100 * x + inset, 100 * (this.picture.size[1] - 1 - y) + inset];
  }

  /** The outline of each path, by its class. */
  paths() {
    const { picture, extras } = this;
    const [width, height] = picture.size;
    const whole = this.tiled ? this.#outline(this.#cells()) : `M0 0H${100 * width}V${100 * height}H0z`;
    const edges = [...picture.walls.keys()].map((key) => `M${this.at(key)}${EDGES[key.split(",")[2]]}`);
    const posts = picture.thin && picture.fog ? this.#cells().map((cell) => `M${this.at(cell)}h0`) : [];
    const heat = HEAT_LEVELS.map(() => /** @type {string[]} */ ([]));
    for (const [key, chance] of this.#heat()) heat[HEAT_LEVELS.findIndex((most) => chance <= most)].push(key);
    const floor = [...picture.seen.keys(), ...(this.tiled ? [] : this.#guessed("safe"))];
    return {
      fog: picture.fog ? whole : "",
      grid: picture.fog && this.theme === "maze" ? this.#gridLines() : "",
      floor: picture.fog ? this.#outline(floor) : whole,
      ...Object.fromEntries(heat.map((cells, level) => [`heat heat-${level}`, this.#outline(cells)])),
      goal: this.#outline(this.#marked("goal")),
      wall: this.#outline([
        ...this.#marked("wall"),
        ...keysWhere(picture.guesses, (marks) => marks === "wall"),
      ]),
      posts: posts.join(""),
      edges: picture.thin ? whole + edges.join("") : "",
      "trail seat-0": this.#line(picture.trail0),
      "trail seat-1": this.#line(picture.trail1),
      route: this.#line(picture.route),
      targets: this.#outline(extras.targets ?? []),
      ...this.#arrow(extras.better?.route ?? []),
      finding: this.#outline(this.#marked("finding")),
      cursor: this.#outline(extras.cursor ? [extras.cursor] : []),
    };
  }

  /**
   * Pictures and words, which lie under the players.
   * @param {number[]} view  the left, top, width and height of what is shown
   * @returns {Generator<Sprite>}
   */
  *sprites(view) {
    const { picture } = this;
    for (const [key, marks] of picture.marks) {
      if (marks !== "wall" && marks !== "goal") yield* this.#things(key, marks.split(" "));
    }
    yield* this.#flag(view);
    if (this.tiled) yield* this.#beliefs();
    for (const [key, marks] of this.extras.pencil ?? []) {
      if (!picture.seen.has(key)) yield* this.#pencilled(key, marks.split(" "));
    }
  }

  /** Badges, which lie over everything. @returns {Generator<Sprite>} */
  *badges() {
    for (const [key, label] of this.picture.labels) {
      yield* this.tiled ? this.#badge(key, label, "badge") : [this.#text(this.at(key, 50), label, "tag")];
    }
    for (const [key, name] of this.extras.doors ?? []) {
      const [x, y] = cellOf(key);
      yield* this.#badge([x + 0.14, y], name, "badge");
    }
    const { better } = this.extras;
    if (better?.label) yield* this.#badge(better.route[0], better.label, "badge good");
  }

  /**
   * The goal's flag. When a zoom leaves the goal out, the flag stays at the edge to show the way.
   * @param {number[]} view
   * @returns {Generator<Sprite>}
   */
  *#flag([left, top, width, height]) {
    const goal = this.#marked("goal").map((key) => this.at(key, 50));
    if (!goal.length) return;
    const [x, y] = [0, 1].map((axis) => goal.reduce((sum, cell) => sum + cell[axis], 0) / goal.length);
    if (x > left && x < left + width && y > top && y < top + height) {
      const isRoom = goal.some((cell) => Math.hypot(cell[0] - x, cell[1] - y) < 100);
      yield isRoom
        ? this.#art("goal", [x, y], 60 * Math.min(4, goal.length ** 0.5))
        : this.#art("goal", goal[0], 70);
      return;
    }
    const [cx, cy] = [
      Math.max(left + 80, Math.min(left + width - 80, x)),
      Math.max(top + 80, Math.min(top + height - 80, y)),
    ];
    yield ["circle", { class: "beacon", cx, cy, r: 60 }];
    yield this.#art("goal", [cx, cy], 75);
  }

  #cells() {
    const [width, height] = this.picture.size;
    return Array.from(
      { length: width * height },
      (_, i) => /** @type {Point} */ ([i % width, Math.floor(i / width)]),
    );
  }

  /** @param {string} mark */
  #marked(mark) {
    return keysWhere(this.picture.marks, (marks) => marks.includes(mark));
  }

  /** Cells in the fog that a bot has made up its mind about. @param {string} mark */
  #guessed(mark) {
    const { guesses, seen } = this.picture;
    return keysWhere(guesses, (marks, key) => marks === mark && !seen.has(key));
  }

  #heat() {
    return [...this.picture.heat].filter(([key]) => this.#inFog(key) && (!this.tiled || this.#isNear(key)));
  }

  /** Only the cells that can be entered next are shaded, so that the fog stays fog. @param {string} key */
  #isNear(key) {
    const [x, y] = cellOf(key);
    return [
      [x + 1, y],
      [x - 1, y],
      [x, y + 1],
      [x, y - 1],
    ].some((cell) => this.picture.seen.has(String(cell)));
  }

  #gridLines() {
    const [width, height] = this.picture.size;
    const down = Array.from({ length: width - 1 }, (_, x) => `M${100 * x + 100} 0v${100 * height}`);
    const across = Array.from({ length: height - 1 }, (_, y) => `M0 ${100 * y + 100}h${100 * width}`);
    return [...down, ...across].join("");
  }

  /** @param {string} key */
  #inFog(key) {
    const [[x, y], [width, height]] = [cellOf(key), this.picture.size];
    return !this.picture.seen.has(key) && x >= 0 && y >= 0 && x < width && y < height;
  }

  /** @param {(Point | string)[]} cells */
  #outline(cells) {
    return this.tiled ? cells.map((cell) => `M${this.at(cell)}${TILE}`).join("") : this.#runs(cells);
  }

  /** Each unbroken row of cells as one rectangle, which is much quicker to paint. @param {(Point | string)[]} cells */
  #runs(cells) {
    if (!cells.length) return "";
    const [width, height] = this.picture.size;
    const filled = new Uint8Array((width + 1) * height); // a spare column ends each row's last run
    for (const cell of cells) {
      const [x, y] = typeof cell === "string" ? cellOf(cell) : cell;
      if (x >= 0 && x < width) filled[(height - 1 - y) * (width + 1) + x] = 1;
    }
    let outline = "";
    for (let start = filled.indexOf(1), end; start >= 0; start = filled.indexOf(1, end)) {
      end = filled.indexOf(0, start);
      const [left, top] = [100 * (start % (width + 1)), 100 * Math.floor(start / (width + 1))];
      outline += `M${left} ${top}h${100 * (end - start)}v100H${left}z`;
    }
    return outline;
  }

  /** @param {Point[]} points */
  #line(points) {
    return points.length > 1 ? `M${points.map((point) => this.at(point, 50)).join("L")}` : "";
  }

  /** An arrow stops short of its last cell's middle, which may hold a picture. @param {Point[]} route */
  #arrow(route) {
    if (route.length < 2) return { better: "", "better-head": "" };
    const points = route.map((point) => this.at(point, 50));
    const [[fromX, fromY], [toX, toY]] = points.slice(-2);
    const [dx, dy] = [Math.sign(toX - fromX), Math.sign(toY - fromY)];
    const [x, y] = [toX - 42 * dx, toY - 42 * dy];
    const head = [
      `${x + 22 * dx},${y + 22 * dy}`,
      `${x - 17 * dy},${y + 17 * dx}`,
      `${x + 17 * dy},${y - 17 * dx}`,
    ];
    return { better: `M${points.with(-1, [x, y]).join("L")}`, "better-head": `M${head.join("L")}z` };
  }

  /**
   * Signs go in the corners of a tile; things share its middle.
   * @param {string} key
   * @param {string[]} marks
   */
  *#things(key, marks) {
    const [x, y] = this.at(key);
    const signs = this.tiled ? marks.filter((mark) => Object.hasOwn(SIGN_CORNERS, mark)) : [];
    const things = marks.filter((mark) => !signs.includes(mark) && !OUTLINED.includes(mark));
    for (const [index, thing] of things.entries()) {
      const shift = things.length === 1 ? 50 : 32 + (36 * index) / (things.length - 1);
      yield this.#art(thing, [x + shift, y + shift], things.length > 1 ? 54 : this.tiled ? 76 : 100);
    }
    for (const sign of signs)
      yield this.#art(sign, [x + SIGN_CORNERS[sign][0] + 12, y + SIGN_CORNERS[sign][1] + 12], 24);
  }

  /** What is certain of each cell in the fog, or else its odds. */
  *#beliefs() {
    const { guesses, heat, marks } = this.picture;
    for (const key of new Set([...guesses.keys(), ...heat.keys()])) {
      if (!this.#inFog(key)) continue;
      const [x, y] = this.at(key, 50);
      const sure = marksAt(guesses, key).filter((mark) => !marksAt(marks, key).includes(mark));
      const chance = heat.get(key);
      const showsOdds = chance !== undefined && (sure.length === 0 || (chance > 0 && chance < 1));
      const side = sure.length > 1 || showsOdds || sure[0] === "safe" ? 34 : 58;
      for (const [index, mark] of sure.entries()) {
        yield this.#art(mark, [x + side * (index - (sure.length - 1) / 2), y - (showsOdds ? 14 : 0)], side);
      }
      if (showsOdds)
        yield this.#text(
          [x, y + (sure.length ? 22 : 0)],
          percent(chance),
          this.#isNear(key) ? "odds" : "odds far",
        );
    }
  }

  /**
   * @param {string} key
   * @param {string[]} marks
   * @returns {Generator<Sprite>}
   */
  *#pencilled(key, marks) {
    const [x, y] = this.at(key);
    for (const mark of marks) {
      const [cx, cy] = [x + PENCIL_CORNERS[mark][0], y + PENCIL_CORNERS[mark][1]];
      yield ["circle", { class: "pencil", cx, cy, r: 16 }];
      yield this.#art(mark, [cx, cy], 22);
    }
  }

  /**
   * @param {Point | string} cell
   * @param {string} label
   * @param {string} kind
   * @returns {Sprite[]}
   */
  #badge(cell, label, kind) {
    const [[x, y], width] = [this.at(cell, 50), 14 + 8.5 * label.length];
    const pill = { class: kind, x: x - width / 2, y: y + 24, width, height: 20, rx: 10 };
    return [["rect", pill], this.#text([x, y + 34], label, "badge-text")];
  }

  /**
   * @param {string} mark
   * @param {Point} middle
   * @param {number} side
   * @returns {Sprite}
   */
  #art(mark, [x, y], side) {
    const id = artId(this.theme, mark);
    if (!id) return this.#text([x, y], mark.charAt(0).toUpperCase(), "letter");
    return ["use", { href: `#${id}`, x: x - side / 2, y: y - side / 2, width: side, height: side }];
  }

  /**
   * @param {Point} middle
   * @param {string} text
   * @param {string} kind
   * @returns {Sprite}
   */
  #text([x, y], text, kind) {
    return ["text", { class: kind, x, y, dy: "0.35em" }, text];
  }
}

/**
 * @param {Map<string, string>} layer
 * @param {(marks: string, key: string) => boolean} test
 */
function keysWhere(layer, test) {
  /** @type {string[]} */
  const keys = [];
  layer.forEach((marks, key) => test(marks, key) && keys.push(key));
  return keys;
}
