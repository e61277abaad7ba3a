/** Reading a text file that the visitor picks or drops. */

import { Refusal } from "fogwalk/app/refusal.js";
import { button, html } from "fogwalk/ui/dom.js";

const MAX_BYTES = 2 ** 20;

/**
 * The browser reads UTF-8, and UTF-16 that begins with its mark.
 * @param {File} file
 */
export async function textOf(file, maxBytes = MAX_BYTES) {
  if (file.size > maxBytes)
    throw new Refusal(`${file.name}: it is over the limit of ${maxBytes >> 20} MB`, 413);
  const reader = new FileReader();
  await new Promise((done) => ((reader.onloadend = done), reader.readAsText(file)));
  if (typeof reader.result !== "string") throw new Refusal(`${file.name}: not a file that can be read`, 400);
  const text = withPlainNewlines(reader.result);
  const wrong = text.split("\n").findIndex((line) => line.includes("\0") || line.includes("\ufffd"));
  if (wrong >= 0)
    throw new Refusal(`${file.name}, line ${wrong + 1}: this is not UTF-8 text; save it as UTF-8`, 400);
  return text;
}

/** @param {string} text */
export function withPlainNewlines(text) {
  return text.replace(/\r\n?/g, "\n");
}

/**
 * A button that asks for a file. Such a file may also be dropped on the page.
 * @param {string} label
 * @param {string} suffix
 * @param {(file: File) => unknown} open
 * @param {AbortSignal} signal
 */
export function fileButton(label, suffix, open, signal) {
  /** @param {DragEvent} event */
  function dropped(event) {
    const file = event.dataTransfer?.files[0];
    if (!file?.name.toLowerCase().endsWith(suffix)) return;
    event.preventDefault();
    event.stopPropagation(); // or the site would take it for a world
    document.body.classList.remove("dropping");
    open(file);
  }
  addEventListener("drop", dropped, { capture: true, signal });
  const onchange = (/** @type {any} */ { target }) => target.files.length && open(target.files[0]);
  return button(label, "open", () => html("input", { type: "file", accept: suffix, onchange }).click());
}
