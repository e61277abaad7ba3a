/** The viewer in a file of its own, which holds its games gzipped. */

import { contrastButton, fill, find } from "./dom.js";
import { library } from "./library.js";

const packed = Uint8Array.from(atob(find("#games").textContent ?? ""), (letter) => letter.charCodeAt(0));
const shelf = await new Response(
  new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip")),
).json();

/** @param {any} game */
async function unshelve({ film, analysis, error }) {
  if (error) throw new Error(error);
  return { film, analysis: Promise.resolve(analysis), seat: 0 };
}

find("header").append(contrastButton());
fill(find("main"), library(shelf, unshelve, new AbortController().signal));
