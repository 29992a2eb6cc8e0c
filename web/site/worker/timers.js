/**
 * Returns a function that asks for one call of `run`, after a delay. The earliest request counts, and a
 * negative delay withdraws any that is not yet due.
 * @param {(go: () => void) => void} soon How to wait when there is no delay.
 * @param {() => void} run
 * @returns {(delayMs: number) => void}
 */
export function onRequest(soon, run) {
  let [isDue, timer, timerEndsMs] = [false, 0, Infinity];
  const want = (/** @type {number} */ delayMs) => {
    const endsMs = performance.now() + delayMs;
    if (isDue || (delayMs > 0 && endsMs >= timerEndsMs)) return;
    clearTimeout(timer);
    timerEndsMs = delayMs > 0 ? endsMs : Infinity;
    if (delayMs > 0) timer = setTimeout(want, Math.ceil(delayMs), 0);
    if (delayMs !== 0) return;
    isDue = true;
    soon(() => {
      isDue = false;
      run();
    });
  };
  return want;
}

const channel = new MessageChannel();

/** After the messages that are waiting. A timer of 0 would wait 4 ms.
 * @param {() => void} go */
export function nextTurn(go) {
  channel.port1.onmessage = go;
  channel.port2.postMessage(null);
}
