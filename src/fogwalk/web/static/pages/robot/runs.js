/** The referee's runs that this device keeps. Each has its own link, so going to one wipes no other. */

import { linkTo } from "fogwalk/app/links.js";
import { store, stored } from "fogwalk/ui/storage.js";

/**
 * @typedef {object} Run
 * @property {string} link
 * @property {Record<string, string>} query
 * @property {string[]} commands
 * @property {string[]} [cleared]  the commands before "Start again", which Undo brings back
 * @property {string} [world]  packed
 */

const MAX_RUNS = 30;

/** @returns {Run[]} the latest first */
export function keptRuns() {
  return [stored("referee") ?? []].flat(); // fogwalk 1.0 kept one run
}

/** Make a run the latest.  @param {Run} run */
export function keepRun(run) {
  const others = keptRuns().filter((each) => each.link !== run.link);
  const spare = others.findLast((each) => !each.commands.length) ?? others.at(-1); // if one must go
  store("referee", [run, ...others.filter((each) => others.length < MAX_RUNS || each !== spare)]);
}

/** The link to the run on a painted board: the one that is under way there, if there is one. @param {string} world */
export function refereeLink(world) {
  const runs = keptRuns();
  return (
    runs.find((run) => run.world === world)?.link ??
    linkTo("referee", { world, facing: runs[0]?.query.facing })
  );
}
