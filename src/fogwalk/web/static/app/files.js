/** Opening a file of worlds or of records, dropped anywhere on the site or picked from a list. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { currentLink, linkTo, visit } from "fogwalk/app/links.js";
import { tell } from "fogwalk/app/messages.js";
import { button, html } from "fogwalk/ui/dom.js";
import { keep } from "fogwalk/ui/storage.js";

/** @type {File | undefined} a large file may be answered after a later, smaller one */
let latest;

/** A Moving AI scenario is opened together with its map. Of any other files, the first is opened. @param {File[]} files */
async function openFiles(files) {
  const scenario = files.length === 2 ? files.find(({ name }) => /\.scen$/i.test(name)) : undefined;
  const file = scenario ?? files[0];
  const map = scenario && files.find((each) => each !== scenario);
  latest = file;
  tell(`Opening ${file.name}…`);
  const { maxUpload, refereed } = await ask("site");
  if (file.size + (map?.size ?? 0) > maxUpload) {
    throw new Refusal(
      `${file.name}: the site takes files of up to ${maxUpload >> 20} MB; the command line takes larger`,
      413,
    );
  }
  const content = await base64Of(file);
  const beside = map && [map.name, await base64Of(map)];
  const { page, query } = currentLink();
  const rules = query.rules ?? (page === "robot" || page === "referee" ? refereed : "classic");
  const opened = await ask("open_file", { content, name: file.name, rules, beside }).catch((error) => {
    if (file === latest) throw error;
  });
  if (file !== latest) return;
  if (opened.games) {
    keep("games", opened);
    visit(linkTo("replay"));
  } else {
    const others = files.length > 1 && !map ? [`this is the first of the ${files.length} files`] : [];
    keep("opened", { ...opened, name: (map ?? file).name, notes: [...opened.notes, ...others] });
    visit(linkTo("editor", { rules: opened.rules, world: opened.world }));
  }
}

/**
 * @param {File} file
 * @returns {Promise<string>}
 */
function base64Of(file) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(new Refusal(`${file.name}: not a file that can be read`, 400));
    reader.readAsDataURL(file);
  });
}

export function openButton() {
  return button("Open a file", "open", () => {
    html("input", {
      type: "file",
      multiple: true,
      onchange: ({ target }) => target.files.length && openFiles([...target.files]),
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
    const files = [...(event.dataTransfer?.files ?? [])];
    classList.remove("dropping");
    if (!files.length) return;
    event.preventDefault();
    openFiles(files);
  });
}
