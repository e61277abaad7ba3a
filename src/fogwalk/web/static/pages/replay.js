/** The game just played, the game in a link, or the games of an opened file. */

import { ask } from "fogwalk/app/api.js";
import { openButton } from "fogwalk/app/files.js";
import { linkTo, settleLink } from "fogwalk/app/links.js";
import { tell } from "fogwalk/app/messages.js";
import { MAX_UNPACKED, packed, unpacked } from "fogwalk/app/packing.js";
import { button, download, html } from "fogwalk/ui/dom.js";
import { recall } from "fogwalk/ui/storage.js";
import { gameList } from "fogwalk/viewer/game_list.js";

/** @import { Context } from "fogwalk/app/links.js" */
/** @import { Replay, ShownGame } from "fogwalk/viewer/viewer.js" */
/** @typedef {import("fogwalk/viewer/game_list.js").Listing & {record: string, seat?: number}} Stored */

const MAX_LINK = 8000; // characters; past this, a link leaves out the bot's prints and notes

/** @param {Context} context */
export async function replayPage({ query, signal }) {
  /** @type {{games: Stored[], note: string} | null} */
  let list = recall("games");
  let isOwn = list?.games[0]?.seat !== undefined;
  if (query.record) {
    const record = await unpacked(query.record, "the game");
    isOwn &&= list?.games[0].record === record;
    const game = { name: "", bot: "", outcome: "", score: 0, record, seat: query.seat === "1" ? 1 : 0 };
    list = { games: [game], note: "" };
  } else if (list && isOwn) {
    const link = await linkToGame(list.games[0]);
    if (!signal.aborted) settleLink(link);
  }
  if (!list) {
    const words = "Drop a file of records here, such as one that “fogwalk run --record” wrote.";
    return html("div", { class: "card lone" }, html("h1", {}, "Replay"), html("p", {}, words), openButton());
  }

  const load = async (/** @type {Stored} */ { record, seat = 0 }) =>
    shownGame(await ask("replay", { record }), record, seat);
  const records = list.games.map((game) => game.record);
  return gameList(list, load, signal, (shown) => [
    isOwn ? button("Back to the game", "back", () => history.back()) : openButton(),
    button("Copy link", "link", () => copyLink(shown())),
    saveButton(records),
  ]);
}

/**
 * @param {Replay} replay
 * @param {string} record
 * @param {number} seat
 * @returns {ShownGame}
 */
export function shownGame(replay, record, seat) {
  const review = ask("review", { record, seat });
  return { replay, seat, review, judge: (request) => ask("retry", { record, seat, ...request }) };
}

/** @param {string[]} records */
export function saveButton(records) {
  return button("Download", "save", () => download(new Blob(records), "games.jsonl"));
}

/** @param {{game: Stored, step: number}} shown */
async function copyLink({ game, step }) {
  const link = new URL(await linkToGame(game, step), location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    tell("The link to this review is copied.");
  } catch {
    prompt("The link to this review:", link); // a shared server is not https, so it has no clipboard
  }
}

/**
 * A link holds the whole game, so it needs nothing that is stored.
 * @param {Stored} game
 */
async function linkToGame({ record, seat }, step = 0) {
  let text = await packed(record);
  if (text.length > MAX_LINK || record.length > MAX_UNPACKED) {
    const plain = { ...JSON.parse(record), bot_notes: undefined, bot_prints: undefined };
    text = await packed(`${JSON.stringify(plain)}\n`);
  }
  return linkTo("replay", { record: text, seat: seat ? "1" : "", step: step ? String(step) : "" });
}
