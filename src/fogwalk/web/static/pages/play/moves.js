/**
 * What a person asks for, played in order however slow the answers are. Each wish is judged when its turn
 * comes, so a game goes the same way with lag as without.
 */

import { Refusal } from "fogwalk/app/api.js";
import { showError, tell } from "fogwalk/app/messages.js";
import { walk } from "fogwalk/pages/play/pad.js";
import { find } from "fogwalk/ui/dom.js";
import { DOUBLE_TAP_MS } from "fogwalk/ui/taps.js";
import { counted } from "fogwalk/ui/words.js";

/** @import { Rules } from "fogwalk/app/api.js" */
/** @import { Point } from "fogwalk/board/picture.js" */
/** @import { Game } from "fogwalk/pages/play/live_game.js" */

/**
 * @typedef {object} Wish  one of an action, a cell to step into, or a way to walk
 * @property {string} [action]
 * @property {Point} [cell]
 * @property {number} [way]  in degrees, clockwise from north
 * @property {number} [tappedAt]  the time, if it came from a finger or a mouse
 * @property {boolean} [isHeld]  whether it came from a key that is held down
 * @property {boolean} [isConfirmed]
 */

const REACTION_MS = 1000; // a move typed so soon after a failure was meant to follow the failed one

export class Moves {
  /** Whether the last move came from a finger or a mouse. */
  wasTapped = false;
  #isPlaying = false;
  /** @type {{wish: Wish, warning: Element} | undefined} an action that waits for its second press */
  #armed;
  /** @type {{error: Refusal, wishes: Wish[], at: number} | undefined} */
  #failure;

  /**
   * @param {Game} game
   * @param {Rules} rules
   * @param {AbortSignal} signal
   * @param {{moved: () => void, waiting: () => void}} page
   */
  constructor(game, rules, signal, page) {
    this.game = game;
    this.rules = rules;
    this.signal = signal;
    this.page = page;
  }

  /** @param {Wish} wish */
  add(wish) {
    const { game } = this;
    const failure = this.#failure;
    // A held key would run on long after it is let go, or into a pit.
    if (game.end || (wish.isHeld && (this.rules.deadly || game.waiting.length > 1 || failure))) return;
    if (failure && Date.now() - failure.at < REACTION_MS)
      return this.#fail(failure.error, [...failure.wishes, wish], failure.at);
    if (failure) tell();
    this.#failure = undefined;
    game.waiting.push(wish);
    game.save();
    this.resume();
  }

  /** Play all that is waiting. What is left when the page goes is played when it comes back. */
  async resume() {
    const { game } = this;
    if (this.#isPlaying) return this.page.waiting();
    this.#isPlaying = true;
    try {
      while (game.waiting.length && !game.end) await this.#playFirst();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      if (!this.signal.aborted) this.#fail(error, game.waiting, Date.now());
    } finally {
      this.#isPlaying = false;
    }
    if (this.signal.aborted) return;
    game.waiting = [];
    game.save();
    this.page.waiting();
  }

  async #playFirst() {
    const { game } = this;
    const [wish] = game.waiting;
    if (!wish.action) {
      game.waiting.splice(0, 1, ...this.#steps(wish).map((action) => ({ action, tappedAt: wish.tappedAt })));
    } else if (!this.#isMeant(wish, wish.action)) {
      game.waiting.shift();
    } else {
      this.page.waiting();
      await game.play(wish.action);
      if (this.signal.aborted) return void (game.waiting = []);
      game.waiting.shift();
      game.save();
      this.wasTapped = wish.tappedAt !== undefined;
      this.page.moved();
    }
  }

  /**
   * An action that ends the game must be asked for twice running, while its warning shows.
   * @param {Wish} wish
   * @param {string} action
   */
  #isMeant(wish, action) {
    const ending = this.game.warnings[action];
    const first = this.#armed?.warning.isConnected ? this.#armed.wish : undefined;
    if (ending && !wish.isConfirmed) {
      const isDoubleTap = Number(wish.tappedAt) - Number(first?.tappedAt) < DOUBLE_TAP_MS;
      if (wish.isHeld) return false;
      if (first?.action !== action || isDoubleTap) {
        tell(`Once more to ${action.replace(/^(north|east|south|west)$/, "go $1")}, which ${ending}.`);
        this.#armed = { wish, warning: find("#banner p") };
        return false;
      }
      wish.isConfirmed = true;
    }
    if (first) tell();
    return true;
  }

  /** The actions that a tap on the board stands for. @param {Wish} wish */
  #steps({ cell, way = 0 }) {
    const [x, y, facing] = this.game.picture.pieces[0];
    if (cell) {
      const distance = Math.abs(cell[0] - x) + Math.abs(cell[1] - y);
      if (distance > 1) tell("Choose a cell that is next to you.");
      if (distance !== 1) return [];
    }
    const actions = walk(this.rules, cell ? wayOf(cell[0] - x, cell[1] - y) : way, facing ?? 0);
    if (!actions.length) tell("You face a corner. Turn by 45 degrees first, or use the buttons.");
    return actions;
  }

  /**
   * @param {Refusal} error
   * @param {Wish[]} wishes  none of which was played
   * @param {number} at
   */
  #fail(error, wishes, at) {
    this.#failure = { error, wishes, at };
    const lost =
      wishes.length > 1 ? `Your last ${counted(wishes.length, "move")} were` : "Your last move was";
    showError(new Refusal(`${lost} not played.\n${error.message}`, error.status), () => {
      this.#failure = undefined;
      if (!this.signal.aborted) for (const wish of wishes) this.add({ ...wish, isHeld: false });
    });
  }
}

/**
 * The nearest of the four ways, in degrees.
 * @param {number} east
 * @param {number} north
 */
export function wayOf(east, north) {
  if (Math.abs(east) > Math.abs(north)) return east > 0 ? 90 : 270;
  return north > 0 ? 0 : 180;
}
