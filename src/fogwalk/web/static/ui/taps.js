/** Keeping one tap from counting twice. */

export const DOUBLE_TAP_MS = 400; // a second tap within this time is taken for a slip of the finger

/**
 * A function that does nothing while its last call is still at work, or has only just begun.
 * @param {() => Promise<unknown>} work
 */
export function once(work) {
  let [isWorking, began] = [false, -Infinity];
  return async (/** @type {MouseEvent} */ event) => {
    const isSecondTap = event.detail > 1 && performance.now() - began < DOUBLE_TAP_MS;
    if (isWorking || isSecondTap) return;
    [isWorking, began] = [true, performance.now()];
    try {
      await work();
    } finally {
      isWorking = false;
    }
  };
}

/**
 * Buttons that appear under a finger take no taps for a moment.
 * @param {HTMLElement} element
 */
export function ignoreTapsAtFirst(element) {
  element.classList.add("arriving");
  setTimeout(() => element.classList.remove("arriving"), 1.5 * DOUBLE_TAP_MS);
}
