/** Opening a file of worlds or of records, dropped anywhere on the site or picked from a list. */

import { ask, Refusal, tell } from "./api.js";
import { button, html, keep } from "./dom.js";
import { currentLink, linkTo } from "./links.js";

/** @type {File | undefined} a large file may be answered after a later, smaller one */
let latest;

/** @param {File} file */
async function openFile(file) {
  latest = file;
  tell(`Opening ${file.name}…`);
  const { maxUpload } = await ask("site");
  if (file.size > maxUpload) {
    throw new Refusal(
      `${file.name}: the site takes files of up to ${maxUpload >> 20} MB; the command line takes larger`,
      413,
    );
  }
  const content = await file
    .arrayBuffer()
    .catch(() => Promise.reject(new Refusal(`${file.name}: not a file that can be read`, 400)));
  const { page, query } = currentLink();
  const rules = query.rules ?? (page === "robot" || page === "referee" ? "robot" : "classic");
  const about = new URLSearchParams({ name: file.name, rules });
  const opened = await ask(`open?${about}`, new Blob([content])).catch((error) => {
    if (file === latest) throw error;
  });
  if (file !== latest) return;
  if (opened.games) {
    keep("shelf", opened);
    visit(linkTo("replay"));
  } else {
    keep("opened", { world: opened.world, name: file.name, notes: opened.notes });
    visit(linkTo("editor", { rules: opened.rules, world: opened.world }));
  }
}

/** Go to a link, or show it anew if it is the present one. @param {string} link */
export function visit(link) {
  location.hash === link ? dispatchEvent(new HashChangeEvent("hashchange")) : (location.hash = link);
}

export function openButton() {
  return button("Open a file", "open", () => {
    html("input", {
      type: "file",
      onchange: ({ target }) => target.files[0] && openFile(target.files[0]),
    }).click();
  });
}

export function openDroppedFiles() {
  const { classList } = document.body;
  addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    classList.add("dropping");
  });
  addEventListener("dragleave", (event) => event.relatedTarget || classList.remove("dropping"));
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    classList.remove("dropping");
    if (!file) return;
    event.preventDefault();
    openFile(file);
  });
}
