/** The viewer in a file of its own, which holds its games gzipped. */

import { contrastButton, fill, find } from "fogwalk/ui/dom.js";
import { gameList } from "fogwalk/viewer/game_list.js";

const packed = Uint8Array.from(atob(find("#games").textContent ?? ""), (letter) => letter.charCodeAt(0));
const list = await new Response(
  new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();

/** @param {any} game */
async function load({ replay, review, error }) {
  if (error) throw new Error(error);
  return { replay, review: Promise.resolve(review), seat: 0 };
}

find("header").append(contrastButton());
fill(find("main"), gameList(list, load, new AbortController().signal));
