/** Downloading a painted world, under the name and in the format of the file that it came from. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { tell } from "fogwalk/app/messages.js";
import { download, fill, html, select } from "fogwalk/ui/dom.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { OpenedFile } from "fogwalk/pages/editor/history.js" */
/** @import { Verdict } from "fogwalk/pages/editor/verdict.js" */

export class Saver {
  element = html("div", { class: "format" });
  #shown = "";

  /**
   * @param {Rules} rules
   * @param {OpenedFile} [file]
   */
  constructor(rules, file) {
    this.rules = rules;
    this.file = file;
    this.wanted = file?.format ?? rules.formats[0]; // it comes back when the world fits it again
    this.offered = [this.wanted];
    this.offer(this.offered);
  }

  get #format() {
    return this.offered.includes(this.wanted) ? this.wanted : this.offered[0];
  }

  /** @param {string[]} formats  that can hold the world */
  offer(formats) {
    this.offered = formats;
    if (this.#shown === String([this.#format, formats])) return; // or an open list would close
    this.#shown = String([this.#format, formats]);
    const options = formats.map((name) => /** @type {[string, string]} */ ([name, name]));
    const choose = (/** @type {string} */ name) => (this.wanted = name);
    fill(this.element, select("Format", options, this.#format, choose));
  }

  /** A warning, if the format of the opened file can no longer be used. */
  get caution() {
    const isLost = this.file?.format === this.wanted && !this.offered.includes(this.wanted);
    return isLost
      ? [`the ${this.wanted} format cannot hold this world, so it is saved as ${this.#format}`]
      : [];
  }

  /** @param {() => Promise<Verdict>} judge  gives the verdict on what is painted now */
  async save(judge) {
    const shown = this.#format;
    const { world, formats = [] } = await judge();
    // The list that was shown may be for an older painting, which the wanted format could not hold.
    const format = formats.includes(this.wanted) ? this.wanted : shown;
    if (!formats.includes(format)) {
      this.offer(formats);
      throw new Refusal(`The ${format} format cannot hold this world now. Choose a format again.`, 400);
    }
    const name = this.#nameFor(format);
    const setup = { rules: this.rules.name, world };
    const { content, beside } = await ask("write_world", { setup, format, name });
    download(new Blob([Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0))]), name);
    for (const [other, text] of Object.entries(beside)) {
      download(new Blob([text]), other);
      tell(`The start and the goal are in a second file, ${other}. Keep the two together.`);
    }
  }

  /** One world of several gets a name of its own, so that it does not replace them all. @param {string} format */
  #nameFor(format) {
    const { file, rules } = this;
    const [, stem, suffix = ""] = /^(.+?)(\.[^.]*)?$/s.exec(file?.name ?? "") ?? ["", "world"];
    const number = file?.number ? `-${file.number}` : "";
    return stem + number + (format === file?.format ? suffix : (rules.suffixes[format] ?? ".txt"));
  }
}
