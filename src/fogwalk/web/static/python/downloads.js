/** Fetching the files that Python needs, once for all workers, with a bar that shows how far that is. */

import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { fill, find, html } from "fogwalk/ui/dom.js";

/** @typedef {{path: string, bytes: number}} Listed */
/** @typedef {{files: Record<string, Listed>, editor: Listed | null, bestPlay: string}} Manifest */

const STALL_SECONDS = 30;

/** @type {Manifest | undefined} under `serve` it is fetched when it is first needed */
let manifest = SETTINGS.python;
/** @type {Record<string, ArrayBuffer>} a second try fetches only what is still missing */
const files = {};
/** @type {Promise<typeof files> | undefined} */
let downloading;

/** The compressed files, by name. */
export function pythonFiles() {
  downloading ??= downloadAll().catch((error) => {
    downloading = undefined;
    throw error;
  });
  return downloading;
}

/** CodeMirror, compressed. A site that was made without it gives null. */
export async function editorFile() {
  showLoading("Loading the editor");
  try {
    const { editor } = await theManifest();
    return editor && (await download(editor.path, "The editor", undefined, editor.bytes));
  } finally {
    showLoading();
  }
}

/** One of the files of best play. @param {string} name */
export function bestPlayFile(name) {
  return download(`${manifest?.bestPlay}/${name}`, "The table of best play");
}

/**
 * @param {string} [words]  with none, the bar goes
 * @param {number} [share]  that is done, if that is known
 */
export function showLoading(words, share) {
  const bar = html("progress", { value: share, "aria-label": "Loading" });
  fill(find("#loading"), words && bar, words);
}

/** @returns {Promise<Manifest>} */
async function theManifest() {
  return (manifest ??= await new Response(await download("python/manifest.json", "Python")).json());
}

async function downloadAll() {
  showLoading("Loading the games");
  const wanted = Object.entries((await theManifest()).files);
  const total = wanted.reduce((sum, [, { bytes }]) => sum + bytes, 0);
  let done = Object.values(files).reduce((sum, file) => sum + file.byteLength, 0);
  const megabytes = (/** @type {number} */ bytes) => (bytes / 1e6).toFixed(1);

  /** @param {number} bytes */
  function received(bytes) {
    done += bytes;
    showLoading(`Loading the games: ${megabytes(done)} of ${megabytes(total)} MB`, done / total);
  }

  const results = await Promise.allSettled(
    wanted.map(async ([name, { path, bytes }]) => {
      files[name] ??= await download(path, "Part of the site", received, bytes);
    }),
  );
  for (const result of results) if (result.status === "rejected") throw result.reason;
  return files;
}

/**
 * @param {string} path
 * @param {string} what  it is called if it fails
 * @param {(bytes: number) => void} [received]
 * @param {number} [size]  that it must have
 */
async function download(path, what, received, size) {
  const stalled = new AbortController();
  const countDown = () => setTimeout(() => stalled.abort(), 1000 * STALL_SECONDS);
  let timer = SETTINGS.python ? countDown() : 0; // `serve` may first have to make the file
  try {
    const response = await fetch(path, { signal: stalled.signal });
    if (!response.ok) throw new Error(await refusalOf(response));
    const counter = new TransformStream({
      transform(chunk, next) {
        clearTimeout(timer);
        timer = countDown();
        received?.(chunk.length);
        next.enqueue(chunk);
      },
    });
    const content = await new Response(response.body?.pipeThrough(counter)).arrayBuffer();
    if (size && content.byteLength !== size) throw new Error("It came incomplete. Check your connection.");
    return content;
  } catch (error) {
    const isOurs = error instanceof Error && error.name === "Error";
    throw new Refusal(
      `${what} could not be downloaded. ${isOurs ? error.message : "Check your connection."}`,
      0,
    );
  } finally {
    clearTimeout(timer);
  }
}

/** @param {Response} response */
async function refusalOf(response) {
  const { error } = await response.json().catch(() => ({}));
  if (error) return `The server says: ${error}.`;
  return response.status === 404
    ? "The site may have a new version: reload the page."
    : `The server answered with status ${response.status}.`;
}
