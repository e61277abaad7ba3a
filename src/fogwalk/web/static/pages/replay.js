/** The game just played, or the games of an opened file. */

import { ask } from "fogwalk/app/api.js";
import { openButton } from "fogwalk/app/files.js";
import { button, download, html } from "fogwalk/ui/dom.js";
import { recall } from "fogwalk/ui/storage.js";
import { gameList } from "fogwalk/viewer/game_list.js";

/** @import { Context } from "fogwalk/app/links.js" */
/** @typedef {import("fogwalk/viewer/game_list.js").Listing & {record: string, seat?: number}} Stored */

/** @param {Context} context */
export function replayPage({ signal }) {
  /** @type {{games: Stored[], note: string} | null} */
  const list = recall("games");
  if (!list) {
    const words = html(
      "p",
      {},
      "Drop a file of records here, such as one that “fogwalk run --record” wrote.",
    );
    return html("div", { class: "card lone" }, html("h1", {}, "Replay"), words, openButton());
  }

  /** @param {Stored} game */
  async function load({ record, seat = 0 }) {
    const replay = await ask("replay", { record });
    return { replay, seat, review: ask("review", { record, seat }) };
  }

  const isOwn = list.games[0].seat !== undefined;
  const first = isOwn ? button("Back to the game", "back", () => history.back()) : openButton();
  return gameList(list, load, signal, first, saveButton(list.games.map((game) => game.record)));
}

/** @param {string[]} records */
export function saveButton(records) {
  return button("Download", "save", () => download(new Blob(records), "games.jsonl"));
}
