// Nobody can scroll a television, so a list that is too long for its place is shown a page at a time.
// An upright tablet stacks the sections instead, and turns the whole screen until someone touches it.
(() => {
  const PAGE_MS = 7000;
  const HANDS_OFF_MS = 30000;
  let touched = -Infinity;
  let firstShown = new Map(); // When each list appeared, by its words, so that new content starts on page 1.
  let scene, screenTurned = Date.now();

  const rowsOf = (list) => Array.from(list.querySelectorAll("li, tbody tr"));
  const titleOf = (list) => list.parentNode.querySelector("h2");
  const wordsOf = (list) => list.parentNode.textContent;

  function showAll(list) {
    for (const row of rowsOf(list)) row.hidden = false;
    list.parentNode.style.flex = "";
    list.classList.remove("paged");
    if (titleOf(list)) titleOf(list).removeAttribute("data-page");
  }

  // Rows in groups that each fit the list's height. A table's headings are on every page.
  function pagesOf(list) {
    const rows = rowsOf(list);
    if (!rows.length || list.scrollHeight <= list.clientHeight + 1) return [rows];
    let top = rows[0].getBoundingClientRect().top;
    const room = list.getBoundingClientRect().bottom - top;
    const pages = [[]];
    for (const row of rows) {
      const box = row.getBoundingClientRect();
      if (box.bottom - top > room && box.top > top) {
        pages.push([]);
        top = box.top;
      }
      pages[pages.length - 1].push(row);
    }
    return pages;
  }

  function draw() {
    const lists = Array.from(document.querySelectorAll(".column ul, .column .wide"));
    lists.forEach(showAll);
    firstShown = new Map(lists.map(wordsOf).map((words) => [words, firstShown.get(words) || Date.now()]));
    // Everything is measured before anything is hidden, and each section keeps its height from page to page.
    const measured = lists.map((list) => [list, pagesOf(list), list.parentNode.getBoundingClientRect().height]);
    if (measured.every(([, pages]) => pages.length === 1)) return;
    for (const [list, pages, height] of measured) {
      list.parentNode.style.flex = `0 0 ${height}px`;
      if (pages.length === 1) continue;
      const shown = Math.floor((Date.now() - firstShown.get(wordsOf(list))) / PAGE_MS) % pages.length;
      pages.forEach((rows, page) => rows.forEach((row) => (row.hidden = page !== shown)));
      list.classList.add("paged");
      if (titleOf(list)) titleOf(list).dataset.page = `${shown + 1} of ${pages.length}`;
    }
  }

  // The next screenful begins with the section that is cut off, or if that fills the screen, with its row.
  function turnTheScreen() {
    if (Date.now() - touched < HANDS_OFF_MS || Date.now() - screenTurned < PAGE_MS) return;
    screenTurned = Date.now();
    const top = document.querySelector(".banner").getBoundingClientRect().bottom;
    const boxes = Array.from(document.querySelectorAll("section, li, tr, .space"), (part) => part.getBoundingClientRect());
    const next = boxes.find((box) => box.bottom > innerHeight + 1 && box.top > innerHeight / 3);
    scrollTo(0, next ? pageYOffset + next.top - top : 0);
  }

  // Each replayed entry, and the end of the game, start at the top.
  function startNewScene() {
    const replayed = document.querySelector(".past b");
    const now = replayed ? replayed.textContent : document.querySelector("#report").hidden;
    if (now === scene) return;
    scene = now;
    screenTurned = Date.now();
    scrollTo(0, 0);
  }

  // WebKit keeps a screen awake only after a tap, so the page asks for one if its first request is turned down.
  function keepAwake() {
    if (!navigator.wakeLock || document.hidden) return;
    const button = document.querySelector("#keep-awake");
    navigator.wakeLock.request("screen").then(() => (button.hidden = true), () => (button.hidden = false));
  }

  for (const event of ["visibilitychange", "click", "keyup"]) document.addEventListener(event, keepAwake);
  for (const event of ["touchstart", "mousedown", "wheel", "keydown"]) addEventListener(event, () => (touched = Date.now()));
  document.body.classList.add("paging");
  document.addEventListener("redrawn", draw);
  document.addEventListener("redrawn", startNewScene);
  addEventListener("resize", draw);
  addEventListener("load", draw);
  setInterval(() => {
    draw();
    turnTheScreen();
  }, 1000);
  keepAwake();
  draw();
  startNewScene();
})();
