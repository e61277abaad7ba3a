/** Play, pause, step, scrub and speed. */

import { fill, html, icon, iconButton, onKeys, select } from "fogwalk/ui/dom.js";
import { figure } from "fogwalk/ui/words.js";

const SPEEDS = [1, 3, 10, 30, 100, 300]; // steps a second

/**
 * @param {number} length  the last step
 * @param {number} speed
 * @param {(step: number) => void} show
 * @param {AbortSignal} signal
 */
export function playback(length, speed, show, signal) {
  let step = 0;
  let request = 0; // of the next animation frame, while playing

  /** @param {number} wanted */
  function go(wanted) {
    step = Math.max(0, Math.min(length, wanted));
    slider.value = String(step);
    counter.textContent = `${figure(step)} / ${figure(length)}`;
    show(step);
  }

  /** @param {number} wanted */
  function seek(wanted) {
    setPlaying(false);
    go(wanted);
  }

  /** @param {boolean} playing */
  function setPlaying(playing) {
    if (playing === Boolean(request)) return;
    cancelAnimationFrame(request);
    request = 0;
    fill(toggle, icon(playing ? "pause" : "play"));
    toggle.title = toggle.ariaLabel = playing ? "Pause" : "Play";
    if (!playing) return;
    if (step === length) go(0);
    let since = performance.now();
    request = requestAnimationFrame(function tick(now) {
      const due = Math.floor(((now - since) * speed) / 1000);
      request = requestAnimationFrame(tick);
      if (due < 1) return;
      since = now - since > 1500 ? now : since + (1000 * due) / speed; // a hidden tab does not catch up
      go(step + Math.min(due, speed));
      if (step === length) setPlaying(false);
    });
  }

  /** @type {Record<string, () => void>} */
  const keys = {
    home: () => seek(0),
    left: () => seek(step - 1),
    space: () => setPlaying(!request),
    right: () => seek(step + 1),
    end: () => seek(length),
  };
  onKeys(signal, (key) => element.isConnected && Object.hasOwn(keys, key) && (keys[key](), true));
  /** A list keeps the focus after a choice. Up and down still choose from it. @param {KeyboardEvent} event */
  function stepFromList(event) {
    const press = { ArrowLeft: keys.left, ArrowRight: keys.right }[event.key];
    if (!press || event.altKey || event.metaKey || !(event.target instanceof HTMLSelectElement)) return;
    event.preventDefault();
    press();
  }
  document.addEventListener("keydown", stepFromList, { signal });
  signal.addEventListener("abort", () => setPlaying(false));

  const toggle = iconButton("Play", "play", keys.space);
  toggle.classList.add("primary");
  const counter = html("span", { class: "counter" });
  const slider = html("input", {
    type: "range",
    max: length,
    "aria-label": "Step",
    oninput: ({ target }) => seek(+target.value),
  });
  const track = html("div", { class: "track" }, slider);
  const speeds = SPEEDS.map((rate) => /** @type {[string, string]} */ ([String(rate), `${rate}/s`]));
  const element = html(
    "div",
    { class: "playback", role: "group", "aria-label": "Replay" },
    iconButton("First step", "first", keys.home),
    iconButton("Step back", "back", keys.left),
    toggle,
    iconButton("Step on", "on", keys.right),
    iconButton("Last step", "last", keys.end),
    track,
    counter,
    select("Speed", speeds, String(speed), (rate) => (speed = +rate)),
  );

  /** @param {number} marked */
  function mark(marked) {
    const flag = html("span", { class: "flag", "aria-hidden": "true" });
    flag.style.setProperty("--at", String(marked / length));
    track.append(flag);
  }

  return { element, seek, mark, play: () => setPlaying(true), redraw: () => show(step) };
}
