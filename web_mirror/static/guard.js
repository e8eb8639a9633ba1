// For a page that is drawn only once: when its link ends, it gives way to the notice that says so.
(function () {
  "use strict";
  const link = document.currentScript.dataset.link;

  async function check() {
    if (document.hidden) return;
    const response = await fetch(`${link}/open`).catch(() => null);
    if (response && response.status === 404 && response.headers.has("Table-Referee")) location.reload();
  }

  setInterval(check, 1000);
  document.addEventListener("visibilitychange", check);
})();
