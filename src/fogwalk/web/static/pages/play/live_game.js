/** A person's game. The moves are kept here, so it survives a reload and even a restart of the server. */

import { ask, Refusal } from "fogwalk/app/api.js";
import { linkTo, setupOf } from "fogwalk/app/links.js";
import { apply, blankPicture, pictureOf } from "fogwalk/board/picture.js";
import { keep, recall } from "fogwalk/ui/storage.js";

/** @import { Query } from "fogwalk/app/links.js" */
/** @import { Picture } from "fogwalk/board/picture.js" */
/** @import { Wish } from "fogwalk/pages/play/moves.js" */
/** @import { Player } from "fogwalk/viewer/viewer.js" */

export class Game {
  picture = blankPicture();
  /** @type {Omit<Player, "name">[]} by seat; the person's is the last */
  players = [];
  /** @type {{truth: Picture, record: string} | undefined} */
  end;
  /** What the last action did, if the board does not show it. */
  news = "";
  /** @type {Record<string, string>} what each action that would now end the game would do */
  warnings = {};
  /** @type {{guide: [marks: string[], name: string, meaning: string][], scores: [string, string][]}} */
  briefing = { guide: [], scores: [] };
  /** @type {string | undefined} unset while the server may hold other moves than ours */
  #id;

  /** @param {Query} query */
  constructor(query) {
    this.query = query;
    this.name = linkTo("game", query);
    const { actions = [], waiting = [], pencil = [] } = recall(this.name) ?? {};
    /** @type {string[]} */
    this.actions = [...actions];
    /** @type {Wish[]} asked for, but not played yet */
    this.waiting = [...waiting];
    /** @type {Map<string, string>} */
    this.pencil = new Map(pencil);
  }

  /** Take the game up where this tab left it, or from the start if those moves no longer fit. */
  async begin() {
    try {
      await this.#connect();
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 400 && this.actions.length)) throw error;
      [this.actions, this.waiting] = [[], []];
      await this.#connect();
    }
  }

  /** @param {string} action */
  async play(action) {
    try {
      const update = await this.#send(action);
      this.actions.push(action);
      this.#learn(update);
    } catch (error) {
      this.#id = undefined;
      throw error;
    }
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
    keep(this.name, { actions: [...this.actions], waiting: [...this.waiting], pencil: [...this.pencil] });
  }

  forget() {
    keep(this.name, {});
  }

  /** Have the server play our moves so far. */
  async #connect() {
    const update = await ask("start_game", {
      setup: setupOf(this.query),
      rival: this.query.rival,
      actions: this.actions,
    });
    [this.#id, this.picture] = [update.id, blankPicture()];
    this.briefing = { guide: update.guide, scores: update.scores };
    this.#learn(update);
  }

  /** If the server has lost the game, it is taken up again first. @param {string} action */
  async #send(action) {
    try {
      if (this.#id) return await ask("move", { id: this.#id, action });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 404)) throw error;
    }
    await this.#connect();
    return ask("move", { id: this.#id, action });
  }

  /** @param {any} update */
  #learn({ frame, players, truth, record, news = "", warnings = {} }) {
    apply(this.picture, frame);
    [this.players, this.news, this.warnings] = [players, news, warnings];
    this.end = truth && { truth: pictureOf(truth), record };
  }
}
