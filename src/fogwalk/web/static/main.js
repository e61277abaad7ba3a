/** The site: which pages there are, and showing the one that the address names. */

import { nextPageSignal, Refusal } from "fogwalk/app/api.js";
import { openDroppedFiles } from "fogwalk/app/files.js";
import { prepareBrowser } from "fogwalk/app/in_browser.js";
import { addOptionKeys, currentLink } from "fogwalk/app/links.js";
import { showError, tell } from "fogwalk/app/messages.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { editorPage } from "fogwalk/pages/editor/page.js";
import { homePage } from "fogwalk/pages/home.js";
import { playPage } from "fogwalk/pages/play/page.js";
import { replayPage } from "fogwalk/pages/replay.js";
import { advisorPage } from "fogwalk/pages/robot/advisor.js";
import { refereePage } from "fogwalk/pages/robot/referee.js";
import { watchPage } from "fogwalk/pages/watch.js";
import { button, contrastButton, fill, find, html } from "fogwalk/ui/dom.js";
import { capital } from "fogwalk/ui/words.js";

/** @import { Context } from "fogwalk/app/links.js" */

/** @type {Map<string, {title: string, make: (context: Context) => Node | Promise<Node>, unlisted?: boolean, under?: string}>} */
const PAGES = new Map([
  ["", { title: "", make: homePage, unlisted: true }],
  ["race", { title: "Race", make: playPage }],
  ["cave", { title: "Cave", make: playPage }],
  ["maze", { title: "Maze", make: playPage }],
  ["learn", { title: "Learn", make: later("learn/page.js", "learnPage") }],
  ["code", { title: "Code", make: later("code/page.js", "codePage") }],
  ["watch", { title: "Watch", make: watchPage }],
  ["editor", { title: "Editor", make: editorPage }],
  ["robot", { title: "Robot", make: advisorPage }],
  ["referee", { title: "Referee", make: refereePage, unlisted: true, under: "robot" }],
  ["replay", { title: "Replay", make: replayPage, unlisted: true }],
]);

const main = find("main");
const { site } = SETTINGS;

/**
 * A page whose files are fetched only when it is opened.
 * @param {string} path  in static/pages
 * @param {string} name  of its function
 */
function later(path, name) {
  return async (/** @type {Context} */ context) => {
    const module = await import(`fogwalk/pages/${path}`).catch(() => {
      throw new Refusal("This page could not be downloaded. Check your connection, and reload.", 0);
    });
    return module[name](context);
  };
}

async function show() {
  const signal = nextPageSignal();
  const { page, query } = currentLink();
  const entry = PAGES.get(page);
  const focused = document.activeElement?.getAttribute("name");
  document.title = entry?.title ? `${entry.title} · fogwalk` : "fogwalk";
  for (const link of find("nav").children)
    link.ariaCurrent = link.getAttribute("href") === `#${entry?.under ?? page}` ? "page" : null;
  tell();
  main.ariaBusy = "true";
  let content;
  try {
    if (!entry) throw new Refusal("There is no such page.", 404);
    content = await entry.make({ site, page, query, signal });
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    content = failure(error, entry ? page : "");
  }
  if (signal.aborted) return;
  fill(main, content).ariaBusy = null;
  const again = focused ? document.getElementsByName(focused)[0] : undefined;
  (again ?? main).focus({ preventScroll: true });
  if (!again) scrollTo(0, 0);
}

/**
 * @param {Refusal} error
 * @param {string} page
 */
function failure(error, page) {
  const isBadLink = error.status >= 400 && error.status < 500;
  const afresh = html("a", { class: "button primary", href: `#${page}` }, "Start afresh");
  const next = isBadLink ? afresh : button("Try again", "again", show, { class: "primary" });
  const title = html("h1", {}, isBadLink ? "That link does not work" : "That did not work");
  return html("div", { class: "card lone" }, title, html("p", {}, capital(error.message)), next);
}

const listed = [...PAGES].filter(([, { unlisted }]) => !unlisted);
fill(find("nav"), ...listed.map(([page, { title }]) => html("a", { href: `#${page}` }, title)));
find("header").append(contrastButton());
addEventListener("hashchange", show);
addEventListener("unhandledrejection", (event) => {
  if (!(event.reason instanceof Refusal)) return;
  event.preventDefault();
  showError(event.reason);
});
addOptionKeys(site);
openDroppedFiles();
show();
if (site.inBrowser) prepareBrowser(() => tell("This site has a new version. Reload the page to use it."));
