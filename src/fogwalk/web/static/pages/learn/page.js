/** The Learn page: the tracks with their lessons, or one lesson. */

import { ask } from "fogwalk/app/api.js";
import { linkTo } from "fogwalk/app/links.js";
import { tell } from "fogwalk/app/messages.js";
import { fileButton } from "fogwalk/pages/code/text_files.js";
import { onOtherTab, read } from "fogwalk/pages/code/work.js";
import { lessonPage } from "fogwalk/pages/learn/lesson.js";
import { exportWork, importWork } from "fogwalk/pages/learn/transfer.js";
import { art, button, faceOf, fill, html, icon } from "fogwalk/ui/dom.js";

/** @import { Context } from "fogwalk/app/links.js" */

/**
 * @typedef {object} Track
 * @property {string} name
 * @property {string} title
 * @property {string} about
 * @property {string} rules
 * @property {string} theme
 * @property {string} file
 * @property {{name: string, title: string}[]} lessons
 */

/** @param {Context} context */
export async function learnPage({ query, signal }) {
  if (query.lesson) return lessonPage(query.lesson, signal);
  /** @type {{tracks: Track[]}} */
  const { tracks } = await ask("list_lessons");
  const cards = html("div", { class: "tracks" });
  let shown = "";

  function show() {
    const passed = tracks.flatMap(({ lessons }) => lessons.map(({ name }) => read("passed", name))).join();
    if (passed !== shown) fill(cards, ...tracks.map(trackCard));
    shown = passed;
  }

  /** @param {File} file */
  async function open(file) {
    tell(await importWork(file).finally(show));
  }

  show();
  onOtherTab(show, signal);
  const tools = [button("Export my work", "save", exportWork), fileButton("Import", ".json", open, signal)];
  const about =
    "Build a bot in Python, one small function at a time. Your code and progress stay in this browser.";
  return html(
    "div",
    { class: "page learn-page" },
    html("div", { class: "heading" }, html("h1", {}, "Learn"), html("div", { class: "tools" }, ...tools)),
    html("p", { class: "muted" }, about),
    cards,
  );
}

/** @param {Track} track */
function trackCard({ title, about, theme, lessons }) {
  const open = lessons.filter(({ name }) => !read("passed", name));
  const done = lessons.length - open.length;
  const items = lessons.map((lesson, index) => {
    const isPassed = !open.includes(lesson);
    const sign = html(
      "span",
      { class: isPassed ? "sign passed" : "sign" },
      isPassed ? icon("yes") : index + 1,
    );
    const said = isPassed && html("span", { class: "unseen" }, ", passed");
    return html(
      "li",
      {},
      html("a", { href: linkTo("learn", { lesson: lesson.name }) }, sign, lesson.title, said),
    );
  });
  const next = open[0] && linkTo("learn", { lesson: open[0].name });
  return html(
    "section",
    { class: "card lesson-track" },
    html("div", { class: "player" }, art(theme, faceOf(theme, 0, [])), html("h2", {}, title)),
    html("p", { class: "muted" }, about),
    html("ol", {}, ...items),
    html(
      "div",
      { class: "row" },
      html("span", { class: "muted" }, `${done} of ${lessons.length} passed`),
      next && html("a", { class: "button primary", href: next }, done ? "Continue" : "Start"),
    ),
  );
}
