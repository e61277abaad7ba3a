/** All of a visitor's code and progress as one file, to keep or to take to another browser. */

import { Refusal } from "fogwalk/app/refusal.js";
import { textOf, withPlainNewlines } from "fogwalk/pages/code/text_files.js";
import { isAllSaved, keepEarlier, read, readAll, write } from "fogwalk/pages/code/work.js";
import { download } from "fogwalk/ui/dom.js";
import { counted } from "fogwalk/ui/words.js";

const FORMAT = 1;
const MAX_BYTES = 4 * 2 ** 20;

export function exportWork() {
  const work = { fogwalk_work: FORMAT, files: readAll("file"), passed: Object.keys(readAll("passed")) };
  download(new Blob([JSON.stringify(work, null, 2)], { type: "application/json" }), "fogwalk-work.json");
}

/**
 * Add a file's work to what is here. Code that it replaces is kept as an earlier version.
 * @param {File} file
 * @returns {Promise<string>} what was done
 */
export async function importWork(file) {
  const { files, passed } = checked(await textOf(file, MAX_BYTES), file.name);
  let replaced = 0;
  for (const [name, given] of Object.entries(files)) {
    const [own, text] = [read("file", name), withPlainNewlines(given)];
    if (own && own !== text) {
      keepEarlier(name, own, `Before you imported ${file.name}`);
      replaced++;
    }
    write("file", name, text);
  }
  for (const name of passed) write("passed", name, "yes");
  if (!isAllSaved())
    throw new Refusal(
      "This browser's storage is full or turned off, so the work lasts only in this tab.",
      400,
    );
  const done = `Imported ${counted(Object.keys(files).length, "file")} and ${counted(passed.length, "passed lesson")}.`;
  return replaced ? `${done} The code that was here is under “Earlier versions”, below the editor.` : done;
}

/**
 * @param {string} text
 * @param {string} name
 * @returns {{files: Record<string, string>, passed: string[]}}
 */
function checked(text, name) {
  const refusal = (/** @type {string} */ cause) => new Refusal(`${name}: ${cause}; nothing was changed`, 400);
  let work;
  try {
    work = JSON.parse(text);
  } catch {
    throw refusal("it is cut short, or is not a file that Export wrote");
  }
  if (!work?.fogwalk_work) throw refusal("it is not a file that Export wrote");
  if (work.fogwalk_work !== FORMAT) throw refusal("it was written by a newer version of fogwalk");
  const hasParts = work.files?.constructor === Object && Array.isArray(work.passed);
  if (!hasParts || [...Object.values(work.files), ...work.passed].some((each) => typeof each !== "string"))
    throw refusal("its files or its list of lessons are damaged");
  return work;
}
