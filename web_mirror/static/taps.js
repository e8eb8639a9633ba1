// What every page that sends taps needs: asking the referee until it answers, and ignoring a tap that was meant
// for a button that has just moved.
window.taps = (function () {
  "use strict";
  const SETTLE_MS = 500;
  const RETRY_MS = 700;
  const PATIENCE_MS = 8000;
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  const settling = {}, seen = {};

  // Gives the answer's text, or null if the referee turned the request down. Anything else is silence.
  async function askOnce(address, options) {
    const response = await fetch(address, options);
    if (!response.headers.has("Table-Referee") || response.status >= 500) return undefined;
    return response.ok ? response.text() : null;
  }

  // Tries until the referee answers, and calls `onSilence` after each try that fails.
  async function ask(address, options, onSilence) {
    for (;;) {
      const answer = await Promise.race([askOnce(address, options).catch(() => undefined), pause(PATIENCE_MS)]);
      if (answer !== undefined) return answer;
      onSilence();
      await pause(RETRY_MS);
    }
  }

  // For a moment the body has the class `settling-PART`, under which the style sheet disables that part's buttons.
  function settle(part, ms = SETTLE_MS) {
    document.body.classList.add(`settling-${part}`);
    clearTimeout(settling[part]);
    settling[part] = setTimeout(() => document.body.classList.remove(`settling-${part}`), ms);
  }

  // Whether the value differs from the last one that was given for this part.
  function hasChanged(part, value) {
    const before = seen[part];
    seen[part] = value;
    return before !== undefined && before !== value;
  }

  const newId = () => Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");

  return { ask, settle, hasChanged, newId };
})();
