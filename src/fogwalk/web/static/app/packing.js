/** Text in a link: compressed, and written with the letters that an address may hold. */

import { Refusal } from "fogwalk/app/refusal.js";

export const MAX_UNPACKED = 2 ** 20; // characters

/** @param {string} text */
export async function packed(text) {
  const stream = new Blob([text]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const letters = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return letters.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * @param {string} letters
 * @param {string} what  the text is called if it cannot be read
 */
export async function unpacked(letters, what) {
  let text = "";
  try {
    const bytes = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const reader = new Blob([Uint8Array.from(bytes, (letter) => letter.charCodeAt(0))])
      .stream()
      .pipeThrough(new DecompressionStream("deflate"))
      .pipeThrough(new TextDecoderStream())
      .getReader();
    for (let part; text.length <= MAX_UNPACKED && !(part = await reader.read()).done;) text += part.value;
  } catch {
    throw new Refusal(`${what} in this link is cut short or damaged; copy the whole link`, 400);
  }
  if (text.length > MAX_UNPACKED) throw new Refusal(`${what} in this link is over the limit of 1 MB`, 400);
  return text;
}
