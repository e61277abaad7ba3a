/** The Python in which the visitor's code runs, with the button that stops it. */

import { Refusal } from "fogwalk/app/refusal.js";
import { Python } from "fogwalk/python/python.js";
import { button } from "fogwalk/ui/dom.js";

/** How many seconds Python may stay silent, by whose code it last said that it was running. */
const PATIENCE = new Map([
  ["own", 20],
  ["file", 60],
]);
const USUAL_PATIENCE = 120;

const python = new Python(); // the Code and Learn pages share it; the site's own Python is another

/**
 * @param {AbortSignal} signal
 * @param {boolean} isLinked  whether the code is a stranger's, whose Python must never see the visitor's own
 */
export function runner(signal, isLinked = false) {
  const stopButton = button("Stop", "stop", () => python.stop(), { disabled: true });
  let calls = 0;

  /**
   * @param {string} name  "module:function" in web/own_code
   * @param {object} request
   * @param {(progress: any) => void} [onProgress]
   */
  async function call(name, request, onProgress) {
    let timer = 0;
    /** @param {any} progress */
    function heard(progress) {
      const seconds = PATIENCE.get(progress.running) ?? USUAL_PATIENCE;
      const silent = new Refusal(`This ran for ${seconds} seconds with no answer, so it was stopped.`, 503);
      clearTimeout(timer);
      timer = setTimeout(() => python.stop(silent), 1000 * seconds);
      onProgress?.(progress);
    }
    stopButton.disabled = ++calls === 0;
    try {
      const answer = await python.call(`fogwalk.web.own_code.${name}`, request, heard);
      if (answer.spent) python.stop();
      return answer;
    } catch (error) {
      if (error instanceof Refusal && error.status === 500) python.stop(); // the code may have broken it
      throw error;
    } finally {
      clearTimeout(timer);
      stopButton.disabled = --calls === 0;
    }
  }

  /** End what is running, to make way for something else. */
  function interrupt() {
    if (calls) python.stop();
  }

  if (isLinked) python.stop();
  signal.addEventListener("abort", () => (isLinked ? python.stop() : interrupt()));
  python.start().catch(() => {}); // the first call tries again, and says what went wrong
  return { call, interrupt, stopButton };
}
