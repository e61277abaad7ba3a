/** The editor with its file: saving it, earlier versions, and the line that went wrong. */

import { tell } from "fogwalk/app/messages.js";
import { makeEditor } from "fogwalk/pages/code/editor.js";
import { fileButton, textOf } from "fogwalk/pages/code/text_files.js";
import {
  earlierVersions,
  isAllSaved,
  keepEarlier,
  onOtherTab,
  read,
  write,
} from "fogwalk/pages/code/work.js";
import { button, download, fill, html, iconButton } from "fogwalk/ui/dom.js";
import { counted } from "fogwalk/ui/words.js";

/** @typedef {{why: string, line: number | null, step?: number, seed?: number}} Problem */

/**
 * @typedef {object} Options
 * @property {string} key  under which the file is kept
 * @property {string} name  under which it is downloaded
 * @property {string} starter  its text until it is first edited
 * @property {string} [linked]  someone else's code, shown in its place and never saved
 * @property {() => void} onRun
 * @property {() => void} [onStartOver]
 * @property {AbortSignal} signal
 */

const NOT_SAVED = "This browser will not keep your code: its storage is full or turned off. Download it.";

/** @param {Options} options */
export async function workbench({ key, name, starter, linked, onRun, onStartOver, signal }) {
  const isOwn = linked === undefined;
  let saved = read("file", key); // what this tab last saw there
  const editor = await makeEditor(linked ?? saved ?? starter, {
    readOnly: !isOwn,
    onEdit: save,
    onRun,
    signal,
  });
  const warning = html("p", { class: "notice bad", role: "alert" });
  const earlier = html("details", { class: "earlier" });

  /** If another tab wrote something that this one has not seen yet, that is kept too. */
  function save() {
    const [text, there] = [editor.text(), read("file", key)];
    if (there !== null && there !== saved && there !== text) {
      keepEarlier(key, there, "From another tab");
      listEarlier();
      tell("Another tab changed this file too. Its text is under “Earlier versions”.");
    }
    write("file", key, (saved = text));
    fill(warning, !isAllSaved() && NOT_SAVED);
  }

  function followOtherTab() {
    const there = read("file", key);
    if (there !== null && there !== saved) editor.replace((saved = there));
    listEarlier();
  }

  /**
   * @param {string} text
   * @param {string} [reason]  why the present text is kept as an earlier version; without one it is not
   */
  function replace(text, reason) {
    if (reason && ![starter, text].includes(editor.text())) {
      keepEarlier(key, editor.text(), reason);
      tell("The code that was here is under “Earlier versions”.");
    }
    editor.replace(text);
    save();
    listEarlier();
  }

  function listEarlier() {
    const items = earlierVersions(key).map(([id, { text, reason, time }]) => {
      const when = new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
      const size = counted(text.trimEnd().split("\n").length, "line");
      const remove = () =>
        confirm("Delete this version for good?") && (write("earlier", id, null), listEarlier());
      return html(
        "li",
        {},
        html("span", {}, reason, html("small", {}, `${when}, ${size}`)),
        button("Restore", null, () => replace(text, "Before you restored another")),
        iconButton("Delete this version", "no", remove),
      );
    });
    earlier.hidden = !isOwn || items.length === 0;
    if (earlier.querySelectorAll("li").length === items.length) return; // a click may be under way
    fill(earlier, html("summary", {}, `Earlier versions (${items.length})`), html("ul", {}, ...items));
  }

  /** @param {File} file */
  async function open(file) {
    replace(await textOf(file), `Before you opened ${file.name}`);
  }

  function startOver() {
    replace(starter, "Before you started over");
    onStartOver?.();
  }

  /**
   * Mark a problem's line, and give a button that leads to it.
   * @param {number | null} line
   * @param {string} source  that was run; if it has been edited since, the line may be another
   */
  function pointAt(line, source) {
    if (source === editor.text()) {
      editor.mark(line);
      if (line) editor.goTo(line);
    }
    return line ? button(`Go to line ${line}`, null, () => editor.goTo(line, true)) : null;
  }

  if (isOwn) {
    onOtherTab(followOtherTab, signal);
    followOtherTab();
  }
  const tools = [
    isOwn && fileButton("Open", ".py", open, signal),
    button("Download", "save", () => download(new Blob([editor.text()], { type: "text/x-python" }), name)),
    isOwn && button("Start over", "again", startOver),
  ];
  const top = html("div", { class: "file-bar" }, html("h2", {}, name), ...tools);
  const element = html("section", { class: "card bench" }, top, warning, editor.element, isOwn && earlier);
  return { element, editor, replace, pointAt };
}
