/** What the front page was written with. */

import { find } from "fogwalk/ui/dom.js";

/**
 * @typedef {object} Settings
 * @property {import("fogwalk/app/api.js").Site} site
 * @property {string} [version]  of the static site
 * @property {string} sandbox  the page of the frame in which Python runs
 * @property {import("fogwalk/python/downloads.js").Manifest} [python]  only on the static site
 */

/** @type {Settings} */
export const SETTINGS = JSON.parse(find("#settings").textContent ?? "");
