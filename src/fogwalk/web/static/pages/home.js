/** The front page: the three games, each with a picture. */

import { linkTo } from "fogwalk/app/links.js";
import { Board } from "fogwalk/board/board.js";
import { blankPicture } from "fogwalk/board/picture.js";
import { html, icon } from "fogwalk/ui/dom.js";

/** @import { Site } from "fogwalk/app/api.js" */
/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Piece, Point } from "fogwalk/board/picture.js" */

/** @type {Record<string, string>} */
const LEGEND = {
  P: "pit",
  W: "wumpus",
  G: "gold",
  b: "breeze",
  s: "stench",
  "#": "wall",
  F: "goal",
  D: "start",
};

// prettier-ignore
/** @type {{page: string, title: string, words: string, theme: string, rows: string[], trails: Point[][]}[]} */
const GAMES = [
  {
    page: "race",
    title: "Race",
    words: "Beat a colleague to the paycheck. Mind the black holes, and Trudy.",
    theme: "office",
    rows: ["D.bP", "?sG?", "?Ws.", "??.D"],
    trails: [[[3, 0], [3, 1], [2, 1]], [[0, 3], [1, 3], [1, 2]]],
  },
  {
    page: "cave",
    title: "Cave",
    words: "Wumpus World. Feel the breeze, smell the beast, and bring the gold home.",
    theme: "cave",
    rows: ["????", "W?G?", "s.b?", "DbP?"],
    trails: [[[0, 0], [1, 0], [1, 1], [2, 1]]],
  },
  {
    page: "maze",
    title: "Maze",
    words: "Map a maze that you cannot see, before the battery runs flat.",
    theme: "maze",
    rows: ["?????????FF", "?????????FF", "??###??????", "?#...#?????", "?#.#.###???", "#..#....???", "#.####.#???", "#...#..#???", "###.#.#????", "....###????", ".##..#?????"],
    trails: [[[0, 0], [0, 1], [3, 1], [3, 3], [1, 3], [1, 5], [2, 5], [2, 7], [4, 7], [4, 5], [6, 5]]],
  },
];
const WRITING = [
  ["learn", "hint", "Learn", "Build a bot in Python, one short lesson at a time."],
  ["code", "code", "Code", "Write your own bot, watch it think, and see how it compares."],
];
const MORE = [
  ["watch", "eye", "Watch", "See what a bot knows beside the truth, or compare two."],
  ["editor", "pencil", "Editor", "Paint a world, or drop any world or record file here."],
  ["robot", "robot", "Robot", "Advise or referee a real robot from your phone."],
];

/** @param {Context} context */
export function homePage({ site }) {
  const games = GAMES.map((game) => {
    const words = html("div", {}, html("h2", {}, game.title), html("p", {}, game.words));
    return html("a", { class: "card game", href: `#${game.page}` }, illustration(game), words);
  });
  const card = (/** @type {string[]} */ [page, picture, title, words]) =>
    html(
      "a",
      { class: "card more", href: `#${page}` },
      icon(picture),
      html("div", {}, html("h2", {}, title), html("p", {}, words)),
    );
  const lead = html("p", { class: "lead" }, "Three games of reasoning in the dark, for people and for bots.");
  const rows = [games, WRITING.map(card), MORE.map(card)].map((row) =>
    html("div", { class: "cards" }, ...row),
  );
  return html(
    "div",
    { class: "home" },
    html("h1", {}, "Find your way through the fog"),
    lead,
    ownGames(site),
    ...rows,
  );
}

/** The rules and worlds that a teacher has added, if any. @param {Site} site */
function ownGames({ rules, ownRules, ownWorlds }) {
  /** @type {(text: string, name: string, world?: string) => HTMLElement} */
  function link(text, name, world) {
    const page = rules.find((each) => each.name === name)?.page ?? "";
    return html("a", { href: linkTo(page, { rules: name, world }) }, text);
  }
  const links = [
    ...ownRules.map((name) => link(`Play ${name.replace(/\.toml$/, "")}`, name)),
    ...ownWorlds.map((each) => link(each.name, each.rules, each.world)),
  ];
  const chips = html("div", { class: "chips" }, ...links);
  return (
    links.length > 0 && html("section", { class: "card own-games" }, html("h2", {}, "For your class"), chips)
  );
}

/** @param {typeof GAMES[number]} game */
function illustration({ theme, rows, trails }) {
  const picture = {
    ...blankPicture(),
    size: /** @type {Point} */ ([rows[0].length, rows.length]),
    fog: true,
  };
  rows.toReversed().forEach((row, y) =>
    [...row].forEach((letter, x) => {
      if (letter !== "?") picture.seen.set(`${x},${y}`, 1);
      if (LEGEND[letter]) picture.marks.set(`${x},${y}`, LEGEND[letter]);
    }),
  );
  [picture.trail0, picture.trail1 = []] = trails;
  picture.pieces = trails.map(
    (trail, seat) => /** @type {Piece} */ ([...trail[trail.length - 1], null, true, seat]),
  );
  const board = new Board(theme, { axes: false });
  board.draw(picture);
  board.element.ariaHidden = "true";
  return board.element;
}
