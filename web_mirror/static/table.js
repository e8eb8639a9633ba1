// Nobody can scroll a television, so a list that is too long for its place is shown a page at a time.
(() => {
  const PAGE_MS = 7000;
  let turns = 0;

  const rowsOf = (list) => Array.from(list.querySelectorAll("li, tbody tr"));
  const titleOf = (list) => list.parentNode.querySelector("h2");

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
    // Everything is measured before anything is hidden, and each section keeps its height from page to page.
    const measured = lists.map((list) => [list, pagesOf(list), list.parentNode.getBoundingClientRect().height]);
    if (measured.every(([, pages]) => pages.length === 1)) return;
    for (const [list, pages, height] of measured) {
      list.parentNode.style.flex = `0 0 ${height}px`;
      if (pages.length === 1) continue;
      const shown = turns % pages.length;
      pages.forEach((rows, page) => rows.forEach((row) => (row.hidden = page !== shown)));
      list.classList.add("paged");
      if (titleOf(list)) titleOf(list).dataset.page = `${shown + 1} of ${pages.length}`;
    }
  }

  document.body.classList.add("paging");
  document.addEventListener("redrawn", draw);
  addEventListener("resize", draw);
  addEventListener("load", draw);
  setInterval(() => {
    turns += 1;
    draw();
  }, PAGE_MS);
  draw();
})();
