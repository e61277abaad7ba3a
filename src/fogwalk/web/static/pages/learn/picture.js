/** A picture in a lesson. */

import { Board } from "fogwalk/board/board.js";
import { pictureOf } from "fogwalk/board/picture.js";
import { html } from "fogwalk/ui/dom.js";

const MAX_LABELLED_SIDE = 8;

/**
 * Lessons name cells as Python does, so the axes count from 0.
 * @param {string} theme
 * @param {import("fogwalk/board/picture.js").Frame} frame
 * @param {string} caption
 */
export function lessonPicture(theme, frame, caption) {
  const board = new Board(theme);
  const picture = pictureOf(frame);
  board.hasAxes = Math.max(...picture.size) <= MAX_LABELLED_SIDE; // a small maze gets them too
  board.draw(picture);
  for (const label of board.element.querySelectorAll(".axis"))
    label.textContent = String(Number(label.textContent) - 1);
  board.element.setAttribute("aria-label", caption || "The case that the message describes");
  return html("figure", {}, board.element, caption && html("figcaption", { class: "muted small" }, caption));
}
