/** Every state of the editor in this tab, for Undo and Redo. It outlasts a reload and a change of rules. */

import { keep, recall } from "fogwalk/ui/storage.js";

/** @typedef {{name: string, format: string, notes: string[], number?: number}} OpenedFile */
/** @typedef {{rules: string, paint: string, file?: OpenedFile}} State */

const MAX_STATES = 200;

export class History {
  /** @type {State[]} */
  #states = recall("editor")?.states ?? [];
  /** @type {number} */
  #at = recall("editor")?.at ?? -1;

  /** @returns {State | undefined} */
  get now() {
    return this.#states[this.#at];
  }

  /** @param {-1 | 1} way */
  canGo(way) {
    return this.#at + way in this.#states;
  }

  /** @param {-1 | 1} way */
  go(way) {
    if (this.canGo(way)) this.#at += way;
    this.#save();
    return this.#states[this.#at];
  }

  /** The file that a painting came from, if it was ever in the editor. @param {string} paint */
  fileOf(paint) {
    return (this.now?.paint === paint ? this.now : this.#states.findLast((each) => each.paint === paint))
      ?.file;
  }

  /** @param {State} state */
  add(state) {
    if (JSON.stringify(state) === JSON.stringify(this.now)) return;
    this.#states = [...this.#states.slice(0, this.#at + 1), state].slice(-MAX_STATES);
    this.#at = this.#states.length - 1;
    this.#save();
  }

  #save() {
    keep("editor", { states: this.#states, at: this.#at });
  }
}
