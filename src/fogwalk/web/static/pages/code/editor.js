/** The text editor for Python. */

import { codemirror } from "fogwalk/pages/code/codemirror.js";
import { html } from "fogwalk/ui/dom.js";

/**
 * @typedef {object} Editor
 * @property {HTMLElement} element
 * @property {() => string} text
 * @property {(text: string) => void} replace  which is not reported as an edit
 * @property {(line: number | null) => void} mark  a line as wrong, until the next edit
 * @property {(line: number, focus?: boolean) => void} goTo
 */
/** @typedef {{readOnly: boolean, onEdit: () => void, onRun: () => void, signal: AbortSignal}} Options */

const LABEL = "Your Python. Press Escape and then Tab to leave the editor.";
const THEME = {
  "&": { height: "100%", fontSize: "var(--code-size)", color: "var(--ink)" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--code-font)", lineHeight: "1.5", overflowWrap: "normal" },
  ".cm-content": { padding: "0.5rem 0", caretColor: "var(--ink)" },
  ".cm-gutters": { border: "none", background: "var(--card)", color: "var(--muted)", paddingLeft: "0.3rem" },
  ".cm-activeLine": { background: "none" },
  "&.cm-focused .cm-activeLine": { background: "color-mix(in srgb, var(--accent) 7%, transparent)" },
  "&.cm-editor .cm-line.wrong": {
    background: "color-mix(in srgb, var(--bad) 10%, transparent)",
    boxShadow: "inset 3px 0 var(--bad)",
  },
  ".cm-tooltip": { border: "1px solid var(--line)", background: "var(--card)" },
};

/**
 * @param {string} text
 * @param {Options} options
 * @returns {Promise<Editor>}
 */
export async function makeEditor(text, options) {
  const modules = await codemirror();
  const editor = modules ? richEditor(modules, text, options) : plainEditor(text, options);
  /** @param {KeyboardEvent} event */
  function runOnControlEnter(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    event.stopPropagation();
    options.onRun();
  }
  addEventListener("keydown", runOnControlEnter, { capture: true, signal: options.signal });
  editor.element.addEventListener("keydown", (event) => event.stopPropagation()); // the viewer has keys too
  return editor;
}

/**
 * @param {Record<string, any>} modules
 * @param {string} text
 * @param {Options} options
 * @returns {Editor}
 */
function richEditor(modules, text, { readOnly, onEdit, signal }) {
  const { EditorState, StateEffect, StateField } = modules["@codemirror/state"];
  const { EditorView, Decoration } = modules["@codemirror/view"];
  const marking = StateEffect.define();
  const wrongLine = StateField.define({
    create: () => Decoration.none,
    update: (/** @type {any} */ marks, /** @type {any} */ { effects, docChanged }) =>
      effects.find((/** @type {any} */ each) => each.is(marking))?.value ??
      (docChanged ? Decoration.none : marks),
    provide: (/** @type {any} */ field) => EditorView.decorations.from(field),
  });
  let isReplacing = false;
  // In a shadow root CodeMirror needs no style element, which the content policy forbids.
  const element = html("div", { class: "source" });
  const root = element.attachShadow({ mode: "open" });
  const extensions = [
    pythonSetup(modules),
    wrongLine,
    EditorState.readOnly.of(readOnly),
    EditorView.updateListener.of(
      (/** @type {any} */ update) => update.docChanged && !isReplacing && onEdit(),
    ),
  ];
  const view = new EditorView({ doc: text, extensions, parent: root, root });
  signal.addEventListener("abort", () => view.destroy());
  const lineAt = (/** @type {number} */ line) =>
    view.state.doc.line(Math.max(1, Math.min(line, view.state.doc.lines)));

  return {
    element,
    text: () => view.state.doc.toString(),
    replace(next) {
      isReplacing = true;
      view.dispatch({ changes: difference(view.state.doc.toString(), next) });
      isReplacing = false;
    },
    mark(line) {
      const marks = line ? [Decoration.line({ class: "wrong" }).range(lineAt(line).from)] : [];
      view.dispatch({ effects: marking.of(Decoration.set(marks)) });
    },
    goTo(line, focus = false) {
      const { from, to } = lineAt(line);
      if (focus) element.scrollIntoView({ block: "nearest" });
      if (focus) view.focus();
      view.dispatch({ selection: { anchor: to } });
      // Only the editor scrolls. On a phone, the page would otherwise jump away from what is being read.
      requestAnimationFrame(() => {
        view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3;
      });
    },
  };
}

/** @param {Record<string, any>} modules */
function pythonSetup(modules) {
  const { EditorView, ...view } = modules["@codemirror/view"];
  const [language, commands] = [modules["@codemirror/language"], modules["@codemirror/commands"]];
  const { tags } = modules["@lezer/highlight"];
  const colours = language.HighlightStyle.define([
    { tag: tags.keyword, color: "light-dark(#8633a8, #d5a2f0)" },
    { tag: tags.string, color: "var(--good)" },
    { tag: [tags.number, tags.bool, tags.null], color: "light-dark(#8a5100, #f0b75e)" },
    { tag: tags.comment, color: "var(--muted)", fontStyle: "italic" },
    { tag: tags.function(tags.definition(tags.variableName)), color: "var(--accent)" },
    { tag: tags.definition(tags.className), color: "var(--accent)", fontWeight: "600" },
  ]);
  return [
    modules["@codemirror/lang-python"].python(),
    modules["@codemirror/autocomplete"].autocompletion({ activateOnTyping: false }),
    language.syntaxHighlighting(colours),
    language.indentUnit.of("    "),
    language.indentOnInput(),
    language.bracketMatching(),
    commands.history(),
    view.lineNumbers(),
    view.highlightActiveLine(),
    view.highlightSpecialChars(),
    view.keymap.of([...commands.defaultKeymap, ...commands.historyKeymap, commands.indentWithTab]),
    EditorView.contentAttributes.of({ "aria-label": LABEL, tabindex: "0" }),
    EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
    EditorView.theme(THEME),
  ];
}

/**
 * Left to itself, Chromium copies the old text's colour into a style, which the content policy refuses.
 * @param {InputEvent} event
 * @param {any} view
 */
function typeOverSelection({ inputType, data }, view) {
  if (inputType !== "insertText" || !data || view.state.selection.main.empty || view.state.readOnly)
    return false;
  view.dispatch(view.state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  return true;
}

/**
 * The one change that turns a text into another, so that the cursor stays where it can.
 * @param {string} old
 * @param {string} next
 */
function difference(old, next) {
  const most = Math.min(old.length, next.length);
  let [start, end] = [0, 0];
  while (start < most && old[start] === next[start]) start++;
  while (start + end < most && old.at(-1 - end) === next.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: next.slice(start, next.length - end) };
}

/**
 * For a site that was made on a machine that could not fetch CodeMirror.
 * @param {string} text
 * @param {Options} options
 * @returns {Editor}
 */
function plainEditor(text, { readOnly, onEdit }) {
  const plain = { spellcheck: "false", autocapitalize: "off", wrap: "off", "aria-label": "Your Python" };
  const element = html("textarea", { class: "source", readonly: readOnly, oninput: onEdit, ...plain }, text);
  return {
    element,
    text: () => element.value,
    replace: (next) => void (element.value = next),
    mark() {},
    goTo(line, focus) {
      const end = element.value.split("\n", line).join("\n").length;
      element.setSelectionRange(element.value.lastIndexOf("\n", end - 1) + 1, end);
      if (focus) element.focus();
    },
  };
}
