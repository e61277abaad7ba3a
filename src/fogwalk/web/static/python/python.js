/** A Python of its own, in a worker that can be stopped at any moment. */

import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { bestPlayFile, pythonFiles, showLoading } from "fogwalk/python/downloads.js";
import { html } from "fogwalk/ui/dom.js";

/**
 * @typedef {object} Limits
 * @property {number} [seconds]  after which Python is stopped
 * @property {AbortSignal} [unwanted]  says that nobody waits for the answer any more
 */

const GRACE_MS = 1500; // for work that is unwanted; starting another Python takes about as long
const BEST_PLAY_FILE = /^(seen-[0-9a-f]{4}|best-play)\.bin$/;

export const STOPPED = 499; // the status of a call that `stop` ended

/**
 * The worker lives in a sandboxed frame, so it can reach neither the network nor the site's storage.
 * Calls run one after another. After `stop` or a crash, the next call starts a fresh Python.
 */
export class Python {
  /** @type {Promise<MessagePort> | undefined} */
  #running;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #stopping = new AbortController();

  /** Load Python now, so that the first call need not wait for it. */
  start() {
    const { signal } = this.#stopping;
    this.#running ??= launch(signal)
      .catch((error) => {
        if (!signal.aborted) this.stop(error);
        throw error;
      })
      .finally(showLoading);
    return this.#running;
  }

  /**
   * @param {string} name  of a function in FUNCTIONS, or "module:function"
   * @param {object} request  its arguments
   * @param {(progress: any) => void} [onProgress]  gets what the function passes to `in_browser.report`
   * @param {Limits} [limits]
   * @returns {Promise<any>}
   */
  async call(name, request, onProgress, limits = {}) {
    const [stopping, text] = [this.#stopping.signal, JSON.stringify(request)];
    /** @type {{name: string, content: ArrayBuffer} | undefined} */
    let file;
    for (;;) {
      const message = { name, request: text, file };
      // A call that was sent before a `stop` fails with it. Other calls go on while a file downloads.
      const turn = this.#queue.then(() => this.#run(message, stopping, limits, onProgress));
      this.#queue = turn.catch(() => {});
      const reply = await turn;
      if (reply.error !== undefined) throw new Refusal(String(reply.error), reply.status);
      if (!BEST_PLAY_FILE.test(reply.needs)) return reply.answer;
      // The function is called again with the file that it needs, which is empty if it cannot be had.
      file = { name: reply.needs, content: await bestPlayFile(reply.needs).catch(() => new ArrayBuffer(0)) };
    }
  }

  /** End the worker. Every call that is running or waiting fails with this reason. */
  stop(reason = new Refusal("It was stopped.", STOPPED)) {
    this.#stopping.abort(reason);
    [this.#stopping, this.#running, this.#queue] = [new AbortController(), undefined, Promise.resolve()];
  }

  /**
   * @param {object} message
   * @param {AbortSignal} stopping
   * @param {Limits} limits
   * @param {(progress: any) => void} [onProgress]
   */
  async #run(message, stopping, { seconds, unwanted }, onProgress) {
    stopping.throwIfAborted();
    const port = await this.start();
    if (unwanted?.aborted) throw new Refusal("It was stopped.", STOPPED);
    const tooLong = () => this.stop(new Refusal(`This took more than the limit of ${seconds} seconds.`, 503));
    const timers = seconds ? [setTimeout(tooLong, 1000 * seconds)] : [];
    const abandon = () => timers.push(setTimeout(() => this.stop(), GRACE_MS));
    unwanted?.addEventListener("abort", abandon);
    try {
      port.postMessage(message);
      const reply = await nextReply(port, stopping, onProgress);
      if (reply.crashed) this.stop(new Refusal(`Python stopped working (${reply.crashed}).`, 500));
      stopping.throwIfAborted();
      return reply;
    } finally {
      unwanted?.removeEventListener("abort", abandon);
      timers.forEach(clearTimeout);
    }
  }
}

/**
 * @param {AbortSignal} signal  ends the worker
 * @returns {Promise<MessagePort>}
 */
async function launch(signal) {
  const files = await pythonFiles();
  showLoading("Starting the games");
  const packed = new Blob([files["worker.js"]]).stream();
  const script = await new Response(packed.pipeThrough(new DecompressionStream("gzip"))).text();
  signal.throwIfAborted();
  const frame = html("iframe", { sandbox: "allow-scripts", srcdoc: SETTINGS.sandbox, hidden: true });
  await new Promise((loaded) => ((frame.onload = loaded), document.body.append(frame)));
  const { port1: port, port2 } = new MessageChannel();
  const end = () => (port.close(), frame.contentWindow?.postMessage(null, "*"), frame.remove());
  signal.aborted ? end() : signal.addEventListener("abort", end);
  frame.contentWindow?.postMessage({ script, files }, "*", [port2]);
  const { crashed } = await nextReply(port, signal);
  if (crashed) throw new Refusal(`Python could not start in this browser (${crashed}).`, 500);
  return port;
}

/**
 * @param {MessagePort} port
 * @param {AbortSignal} signal
 * @param {(progress: any) => void} [onProgress]
 * @returns {Promise<any>}
 */
function nextReply(port, signal, onProgress) {
  return new Promise((resolve, reject) => {
    const stopped = () => reject(signal.reason);
    if (signal.aborted) return stopped();
    signal.addEventListener("abort", stopped);
    port.onmessage = ({ data }) => {
      const reply = JSON.parse(data);
      if ("progress" in reply) return onProgress?.(reply.progress);
      signal.removeEventListener("abort", stopped);
      resolve(reply);
    };
  });
}
