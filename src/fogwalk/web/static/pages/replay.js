/** The game just played, or the games of an opened file. */

import { ask, download } from "../api.js";
import { button, html, recall } from "../dom.js";
import { openButton } from "../files.js";
import { library } from "../library.js";

/** @import { Context } from "../links.js" */
/** @typedef {import("../library.js").Listing & {record: string, seat?: number}} Stored */

/** @param {Context} context */
export function replayPage({ signal }) {
  /** @type {{games: Stored[], note: string} | null} */
  const shelf = recall("shelf");
  if (!shelf) {
    const words = html(
      "p",
      {},
      "Drop a file of records here, such as one that “fogwalk run --record” wrote.",
    );
    return html("div", { class: "card lone" }, html("h1", {}, "Replay"), words, openButton());
  }

  /** @param {Stored} game */
  async function load({ record, seat = 0 }) {
    const film = await ask("film", { record });
    return { film, seat, analysis: ask("analysis", { record, seat }) };
  }

  const isOwn = shelf.games[0].seat !== undefined;
  const first = isOwn ? button("Back to the game", "back", () => history.back()) : openButton();
  return library(shelf, load, signal, first, saveButton(shelf.games.map((game) => game.record)));
}

/** @param {string[]} records */
export function saveButton(records) {
  return button("Download", "save", () => download(new Blob(records), "games.jsonl"));
}
