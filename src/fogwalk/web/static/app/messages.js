/** Words for the person, at the foot of the page or for a screen reader. */

import { Refusal } from "fogwalk/app/api.js";
import { button, fill, find, html, iconButton } from "fogwalk/ui/dom.js";
import { capital } from "fogwalk/ui/words.js";

let fading = 0;

/**
 * A passing word at the foot of the page. With none, whatever is there goes.
 * @param {string} [message]
 */
export function tell(message) {
  clearTimeout(fading);
  fill(find("#banner"), message && html("p", {}, capital(message)));
  if (message) fading = setTimeout(tell, 3000 + 40 * message.length);
}

/**
 * A failure, which stays until it is dealt with.
 * @param {unknown} error
 * @param {() => unknown} [retry]
 */
export function showError(error, retry) {
  if (!(error instanceof Refusal)) throw error;
  clearTimeout(fading);
  const again = retry && button("Try again", null, () => (tell(), retry()));
  fill(
    find("#banner"),
    html("p", { "data-status": error.status }, capital(error.message)),
    again,
    iconButton("Dismiss", "no", () => tell()),
  );
}

// Any answer shows that a lost connection is back.
addEventListener("answered", () => document.querySelector("#banner [data-status='0']") && tell());

/** For a screen reader alone. @param {string} message */
export function speak(message) {
  find("#spoken").textContent = message;
}
