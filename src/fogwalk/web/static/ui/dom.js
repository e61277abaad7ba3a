/** Making elements. Text goes in as text nodes and never as markup, so a name cannot become a script. */

import { keep, recall } from "fogwalk/ui/storage.js";

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes  one named on… is a listener; false and null are left out
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null)
      element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const present = children.filter((child) => child !== false && child != null);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** @param {string} selector  of something that the page is known to hold */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/** @param {string} name  of a symbol in icons.svg */
export function icon(name) {
  return svg("svg", { class: "icon", "aria-hidden": "true" }, svg("use", { href: `#icon-${name}` }));
}

/**
 * The id of a mark's picture in a theme, if it has one.
 * @param {string} theme
 * @param {string} mark
 */
export function artId(theme, mark) {
  return [`art-${theme}-${mark}`, `art-${mark}`].find((id) => document.getElementById(id));
}

/**
 * @param {string} theme
 * @param {string} mark
 */
export function art(theme, mark) {
  const id = artId(theme, mark);
  return id && svg("svg", { class: "art", "aria-hidden": "true" }, svg("use", { href: `#${id}` }));
}

/**
 * The mark that stands for a player. In the office, each colleague has a face.
 * @param {string} theme
 * @param {number} seat
 * @param {string[]} names  by seat
 */
export function faceOf(theme, seat, names) {
  if (theme !== "office") return theme === "mouse" ? "turning" : "player";
  const [first, second] = names.map((name) => (["ki", "fooker", "expert"].includes(name) ? name : undefined));
  return seat === 0 ? (first ?? "player") : second && second !== first ? second : "rival";
}

/**
 * @param {string} label
 * @param {string | null} picture  an icon's name
 * @param {(event: MouseEvent) => unknown} onclick
 * @param {Attributes} attributes
 */
export function button(label, picture, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, picture && icon(picture), label);
}

/**
 * @param {string} label
 * @param {string} picture
 * @param {(event: MouseEvent) => unknown} onclick
 */
export function iconButton(label, picture, onclick) {
  return button("", picture, onclick, { class: "square", "aria-label": label, title: label });
}

/**
 * A labelled drop-down list.
 * @param {string} label
 * @param {[value: string, text: string][]} options
 * @param {string} chosen
 * @param {(value: string) => unknown} choose
 */
export function select(label, options, chosen, choose) {
  const items = options.map(([value, text]) => html("option", { value, selected: value === chosen }, text));
  const list = html("select", { name: label, onchange: (event) => choose(event.target.value) }, ...items);
  return html("label", { class: "field" }, html("span", {}, label), list);
}

/**
 * Give the page some keys until the signal aborts. A key that the focused control uses itself is left to it.
 * @param {AbortSignal} signal
 * @param {(key: string, event: KeyboardEvent) => unknown} press  returns something true if it took the key
 */
export function onKeys(signal, press) {
  /** @param {KeyboardEvent} event */
  function listener(event) {
    const key = event.key === " " ? "space" : event.key.toLowerCase().replace("arrow", "");
    const focused = /** @type {Element} */ (event.target);
    const takesAll = focused.matches("select, textarea, input:not([type=range])");
    const takesThis = (key === "space" || key === "enter") && focused.matches("button, a, summary");
    if (takesAll || takesThis || event.ctrlKey || event.metaKey || event.altKey) return;
    if (press(key, event)) event.preventDefault();
  }
  document.addEventListener("keydown", listener, { signal });
}

/** A button that swaps light for dark, whatever the system prefers: a projector often wants the other. */
export function contrastButton() {
  const root = document.documentElement;
  root.dataset.scheme = recall("scheme") ?? "";
  return iconButton("Switch between light and dark", "contrast", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.scheme = (root.dataset.scheme || system) === "dark" ? "light" : "dark";
    keep("scheme", root.dataset.scheme);
  });
}

/**
 * @param {Blob} content
 * @param {string} name
 */
export function download(content, name) {
  const href = URL.createObjectURL(content);
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10_000);
}
