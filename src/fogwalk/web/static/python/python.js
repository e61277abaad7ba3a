/** A Python of its own, in a worker that can be stopped at any moment. */

import { Refusal } from "fogwalk/app/refusal.js";
import { SETTINGS } from "fogwalk/app/settings.js";
import { bestPlayFile, pythonFiles, showLoading } from "fogwalk/python/downloads.js";
import { html } from "fogwalk/ui/dom.js";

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
   * @returns {Promise<any>}
   */
  call(name, request, onProgress) {
    const { signal } = this.#stopping;
    const answer = this.#queue.then(() => this.#run(name, JSON.stringify(request), signal, onProgress));
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** End the worker. Every call that is running or waiting fails with this reason. */
  stop(reason = new Refusal("It was stopped.", STOPPED)) {
    this.#stopping.abort(reason);
    [this.#stopping, this.#running, this.#queue] = [new AbortController(), undefined, Promise.resolve()];
  }

  /**
   * A function that needs a file of best play says so, and is then called again from its beginning.
   * @param {string} name
   * @param {string} request
   * @param {AbortSignal} signal
   * @param {(progress: any) => void} [onProgress]
   */
  async #run(name, request, signal, onProgress) {
    signal.throwIfAborted();
    const port = await this.start();
    let file;
    for (;;) {
      port.postMessage({ name, request, file });
      const reply = await nextReply(port, signal, onProgress);
      if (reply.crashed) {
        this.stop(new Refusal(`Python stopped working (${reply.crashed}).`, 500));
        throw signal.reason;
      }
      if (reply.error !== undefined) throw new Refusal(String(reply.error), reply.status);
      if (!/^[\w-]+\.bin$/.test(reply.needs ?? "")) return reply.answer;
      // An empty file tells Python that this one cannot be had.
      file = { name: reply.needs, content: await bestPlayFile(reply.needs).catch(() => new ArrayBuffer(0)) };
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
