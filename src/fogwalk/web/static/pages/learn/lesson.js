/** One lesson: its text and hints, the track's file in the editor, and the check. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { linkTo } from "fogwalk/app/links.js";
import { runner } from "fogwalk/pages/code/runner.js";
import { read, write } from "fogwalk/pages/code/work.js";
import { workbench } from "fogwalk/pages/code/workbench.js";
import { markdown } from "fogwalk/pages/learn/markdown.js";
import { lessonPicture } from "fogwalk/pages/learn/picture.js";
import { STOPPED } from "fogwalk/python/python.js";
import { button, fill, html, icon } from "fogwalk/ui/dom.js";
import { capital, counted } from "fogwalk/ui/words.js";

/** @import { Frame } from "fogwalk/board/picture.js" */
/** @import { Track } from "fogwalk/pages/learn/page.js" */
/** @typedef {{name: string, title: string, text: string, picture: Frame | null, caption: string, hints: string[], opensAt: string, track: Track}} Lesson */
/** @typedef {{passed: boolean, why: string, picture: Frame | null, line: number | null, printed: string}} Verdict */

/**
 * @param {string} name
 * @param {AbortSignal} signal
 */
export async function lessonPage(name, signal) {
  /** @type {Lesson} */
  const lesson = await ask("lesson", { name });
  const { track } = lesson;
  const index = track.lessons.findIndex((each) => each.name === name);
  const bench = await workbench({
    key: `lessons-${track.name}`,
    name: track.file,
    starter: "",
    onRun: check,
    onStartOver: () => begin("Preparing your file", start),
    signal,
  });
  if (signal.aborted) return html("div");
  const python = runner(signal);
  const message = html("div", { class: "outcome", role: "status" });
  let [latest, isStarted] = [0, false];

  /**
   * Do one piece of work in Python, in place of any that is still going.
   * @param {string} words
   * @param {() => Promise<unknown>} work
   */
  async function begin(words, work) {
    const number = ++latest;
    python.interrupt();
    bench.editor.mark(null);
    fill(message, html("p", { class: "muted waiting" }, words));
    try {
      await work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      const line = Number(/^line (\d+)/.exec(error.message)?.[1]) || null;
      const kind = error.status === STOPPED ? "notice" : "notice bad";
      const again = !isStarted && button("Try again", "again", () => begin(words, work));
      const buttons = html("div", { class: "row" }, bench.pointAt(line, bench.editor.text()), again);
      if (number === latest)
        fill(message, html("div", { class: kind }, html("p", {}, capital(error.message)), buttons));
    }
  }

  /**
   * Add this lesson's starter to the file. Solutions of earlier lessons are added only on request.
   * @returns {Promise<boolean>} whether the file had it all already
   */
  async function start(withSolutions = false) {
    isStarted = false;
    const source = bench.editor.text();
    const started = await python.call("lessons:start", { name, source });
    if (source !== bench.editor.text()) return start(withSolutions); // it was edited meanwhile
    if (started.solved.length && !withSolutions) {
      offerSolutions(started.solved);
      return false;
    }
    fill(message);
    isStarted = true;
    if (started.source !== source) bench.replace(started.source);
    const lines = /** @type {string} */ (started.source).split("\n");
    bench.editor.goTo(1 + lines.findIndex((line) => line.startsWith(lesson.opensAt)) || lines.length);
    return started.source === source;
  }

  /** @param {string[]} skipped */
  function offerSolutions(skipped) {
    const words = `This lesson builds on ${counted(skipped.length, "earlier lesson")} that your file does not have.`;
    const buttons = html(
      "div",
      { class: "row" },
      html(
        "a",
        { class: "button", href: linkTo("learn", { lesson: skipped[0] }) },
        "Go to the first of them",
      ),
      button("Add the solutions", null, () => begin("Preparing your file", () => start(true))),
    );
    fill(message, html("div", { class: "notice" }, html("p", {}, words), buttons));
  }

  function check() {
    begin("Checking", async () => {
      if (!isStarted && !(await start())) return;
      fill(message, html("p", { class: "muted waiting" }, "Checking"));
      const source = bench.editor.text();
      /** @type {Verdict} */
      const verdict = await python.call("lessons:check", { name, source });
      if (verdict.passed) write("passed", name, "yes");
      fill(steps, ...stepLinks(track, name));
      const mend = verdict.why.includes("Start the lesson again")
        ? button("Add what is missing", null, () => begin("Preparing your file", start))
        : bench.pointAt(verdict.line, source);
      const next = verdict.passed ? nextLink(track, index) : mend;
      fill(message, verdictNotice(verdict, track.theme, next));
      message.scrollIntoView({ block: "nearest" });
    });
  }

  begin("Preparing your file", start);
  const steps = html("div", { class: "row lesson-steps" }, ...stepLinks(track, name));
  const trail = html(
    "p",
    { class: "muted" },
    html("a", { href: "#learn" }, "All lessons"),
    ` · ${track.title}`,
  );
  const text = html(
    "article",
    { class: "lesson" },
    html("div", { class: "row" }, trail, steps),
    html("h1", {}, lesson.title),
    lesson.picture && lessonPicture(track.theme, lesson.picture, lesson.caption),
    ...markdown(lesson.text),
    hintsOf(lesson),
  );
  const checkButton = button("Check", "yes", check, { class: "primary", title: "Ctrl+Enter" });
  const desk = html(
    "div",
    { class: "part desk" },
    bench.element,
    html("div", { class: "row" }, checkButton, python.stopButton),
    message,
  );
  return html("div", { class: "columns lesson-page" }, text, desk);
}

/**
 * @param {Track} track
 * @param {string} current
 */
function stepLinks({ lessons }, current) {
  return lessons.map(({ name, title }, index) => {
    const isPassed = Boolean(read("passed", name));
    const attributes = {
      href: linkTo("learn", { lesson: name }),
      class: isPassed ? "sign passed" : "sign",
      title,
      "aria-label": `${index + 1}. ${title}${isPassed ? ", passed" : ""}`,
      "aria-current": name === current && "step",
    };
    return html("a", attributes, index + 1);
  });
}

/**
 * After a track's last lesson, its file is a bot.
 * @param {Track} track
 * @param {number} index
 */
function nextLink({ name, rules, lessons }, index) {
  const next = lessons[index + 1];
  const href = next ? linkTo("learn", { lesson: next.name }) : linkTo("code", { rules, track: name });
  return html(
    "a",
    { class: "button primary", href },
    next ? "Next lesson" : "Watch your bot play",
    icon("right"),
  );
}

/**
 * @param {Verdict} verdict
 * @param {string} theme
 * @param {Node | null} next  a button or a link
 */
function verdictNotice({ passed, why, picture, printed }, theme, next) {
  const words = html(
    "div",
    { class: "part" },
    html("h2", {}, passed ? "Passed" : "Not yet"),
    html("p", {}, why.replace(/(\(-?\d+,) /g, "$1\u00a0")), // a cell stays on one line
    printed && html("div", {}, html("h3", {}, "It printed"), html("pre", {}, printed)),
    next && html("div", { class: "row" }, next),
  );
  return html(
    "div",
    { class: `notice checked ${passed ? "good" : "bad"}` },
    words,
    picture && lessonPicture(theme, picture, ""),
  );
}

/** They are given one at a time. @param {Lesson} lesson */
function hintsOf({ name, hints }) {
  const list = html("div", { class: "part", "aria-live": "polite" });
  const more = button("", null, () => show(list.children.length + 1));

  /** @param {number} count */
  function show(count) {
    if (count) write("hints", name, String(count));
    for (const hint of hints.slice(list.children.length, count))
      list.append(html("div", { class: "notice" }, ...markdown(hint)));
    const isLast = count >= hints.length;
    fill(more, icon("hint"), isLast ? "No more hints" : `Show hint ${count + 1} of ${hints.length}`);
    more.disabled = isLast;
  }

  show(Number(read("hints", name)) || 0);
  return hints.length > 0 && html("div", { class: "part hints" }, list, html("div", { class: "row" }, more));
}
