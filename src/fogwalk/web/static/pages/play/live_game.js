/** A person's game. The moves are kept here, so it survives a reload and even a restart of the server. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { linkTo, setupOf } from "fogwalk/app/links.js";
import { showError, tell } from "fogwalk/app/messages.js";
import { apply, blankPicture, pictureOf } from "fogwalk/board/picture.js";
import { keep, recall } from "fogwalk/ui/storage.js";

/** @import { Query } from "fogwalk/app/links.js" */
/** @import { Picture } from "fogwalk/board/picture.js" */
/** @import { Player } from "fogwalk/viewer/viewer.js" */

const MAX_WAITING = 4; // moves typed ahead of the server

export class Game {
  picture = blankPicture();
  /** @type {Omit<Player, "name">[]} by seat; the person's is the last */
  players = [];
  /** @type {{truth: Picture, record: string} | undefined} */
  end;
  /** @type {string | undefined} unset while the server may hold other moves than ours */
  #id;
  /** @type {string[]} */
  #waiting = [];

  /**
   * @param {Query} query
   * @param {() => void} changed
   */
  constructor(query, changed) {
    this.query = query;
    this.changed = changed;
    this.name = linkTo("game", query);
    const { actions = [], pencil = [] } = recall(this.name) ?? {};
    /** @type {string[]} */
    this.actions = actions;
    /** @type {Map<string, string>} */
    this.pencil = new Map(pencil);
  }

  get isIdle() {
    return this.#waiting.length === 0;
  }

  /** Take the game up where this tab left it, or from the start if those moves no longer fit. */
  async begin() {
    try {
      await this.#connect();
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 400 && this.actions.length)) throw error;
      this.actions = [];
      await this.#connect();
    }
  }

  /** Have the server play our moves so far. */
  async #connect() {
    const update = await ask("start_game", {
      setup: setupOf(this.query),
      rival: this.query.rival,
      actions: this.actions,
    });
    [this.#id, this.picture] = [update.id, blankPicture()];
    this.#learn(update);
  }

  /** @param {string} action */
  async play(action) {
    if (this.end || this.#waiting.length >= MAX_WAITING) return;
    if (this.#waiting.push(action) > 1) return; // the loop below is running, and will come to it
    try {
      for (; this.#waiting.length && !this.end; this.#waiting.shift()) {
        const update = await this.#send(this.#waiting[0]);
        this.actions.push(this.#waiting[0]);
        this.#learn(update);
        this.save();
        this.changed();
      }
    } catch (error) {
      const [failed] = this.#waiting;
      this.#id = undefined;
      showError(error, () => this.play(failed));
    }
    this.#waiting = [];
  }

  async hint() {
    try {
      return pictureOf(await ask("hint", { id: this.#id ?? "" }));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return pictureOf({
        text: error.status === 404 ? "Hints will be back after your next move." : error.message,
      });
    }
  }

  save() {
    keep(this.name, { actions: this.actions, pencil: [...this.pencil] });
  }

  forget() {
    keep(this.name, {});
  }

  /** If the server has lost the game, it is taken up again first. @param {string} action */
  async #send(action) {
    try {
      if (this.#id) return await ask("move", { id: this.#id, action });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
    }
    await this.#connect();
    tell();
    return ask("move", { id: this.#id, action });
  }

  /** @param {any} update */
  #learn({ frame, players, truth, record }) {
    apply(this.picture, frame);
    this.players = players;
    this.end = truth && { truth: pictureOf(truth), record };
  }
}
