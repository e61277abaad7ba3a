/** The Markdown of the lessons: paragraphs, headings, lists, indented code, `code` and **bold**. */

import { html } from "fogwalk/ui/dom.js";

const ITEM = /^(?:-|\d+\.) /m;

/** @param {string} text */
export function markdown(text) {
  return text
    .split(/\n\s*\n/)
    .filter((block) => block.trim())
    .map((block) => blockOf(block.replace(/^\n/, "").trimEnd()));
}

/**
 * @param {string} block
 * @returns {HTMLElement}
 */
function blockOf(block) {
  if (block.startsWith("    ")) return html("pre", {}, block.replace(/^ {4}/gm, ""));
  if (block.startsWith("## ")) return html("h2", {}, ...inline(block.slice(3)));
  if (!ITEM.test(block)) return html("p", {}, ...inline(block));
  const [before, ...items] = block.split(ITEM);
  const tag = block[before.length] === "-" ? "ul" : "ol";
  const list = html(tag, {}, ...items.map((item) => html("li", {}, ...inline(item))));
  return before ? html("div", {}, blockOf(before), list) : list;
}

/**
 * @param {string} text
 * @returns {(string | HTMLElement)[]}
 */
function inline(text) {
  return text.split(/(`[^`]+`|\*\*[^*]+\*\*)/).map((part, index) => {
    if (index % 2 === 0) return part;
    return part[0] === "`"
      ? html("code", {}, part.slice(1, -1))
      : html("b", {}, ...inline(part.slice(2, -2)));
  });
}
