// Opens what covers the host's page: a dialog, or a player's pad. Each outlasts a reload, with all that was typed.
window.dialogs = (function () {
  "use strict";
  const SETTLE_MS = 300;
  const $ = (selector) => document.querySelector(selector);
  const dialog = $("#dialog"), sheet = $("#sheet"), said = $("#said");
  const firstQuestion = dialog.innerHTML;
  // `address` is where a dialog that sent no line came from. `drafts` holds each field, by its `data-draft`.
  const kept = { tab: "now", html: "", address: "", pad: "", choices: "", drafts: {}, dice: {}, unanswered: null };
  kept.game = document.body.dataset.game;
  let drawing = Promise.resolve(), opener = null, fading;

  function keep() {
    try { sessionStorage.setItem(location.pathname, JSON.stringify(kept)); } catch (error) { return; }
  }

  function say(text, { isRefused = false, ms = 0 } = {}) {
    said.textContent = text.replace(/`([^`]*)`/g, "“$1”");
    said.classList.toggle("refused", isRefused);
    clearTimeout(fading);
    if (ms) fading = setTimeout(() => say(""), ms);
  }

  async function get(address) {
    let wasSilent = false;
    const html = await window.taps.ask(`${location.pathname}/${address}`, {}, () => {
      wasSilent = true;
      say("No answer yet. Still trying.");
    });
    if (wasSilent) say("");
    return html;
  }

  function restoreDrafts() {
    for (const field of document.querySelectorAll("[data-draft]")) {
      const isABox = field.type === "checkbox", property = isABox ? "checked" : "value";
      const draft = kept.drafts[field.dataset.draft];
      const wanted = draft !== undefined ? draft : isABox ? field.defaultChecked : field.defaultValue;
      if (field[property] !== wanted) field[property] = wanted;
    }
  }

  function forgetDrafts(names) {
    for (const name of names) delete kept.drafts[name];
    restoreDrafts();
    keep();
  }

  // Whatever is covered takes neither taps nor the keyboard's focus. The browser's Back uncovers it.
  function cover() {
    const front = [sheet, dialog].find((one) => !one.hidden);
    if (front) opener = opener || document.activeElement;
    $("main").inert = $("#panel").inert = Boolean(front) && !firstQuestion;
    document.body.classList.toggle("covered", Boolean(front));
    dialog.inert = front === sheet;
    if (front && !firstQuestion && !history.state) history.pushState("covered", "");
    if (front && !front.contains(document.activeElement)) front.focus({ preventScroll: true });
    if (!front && opener) {
      opener.focus({ preventScroll: true });
      opener = null;
    }
    keep();
  }

  function show(html, address = "") {
    Object.assign(kept, { html, address, pad: "" });
    dialog.innerHTML = html;
    dialog.hidden = !html;
    sheet.hidden = true;
    dialog.scrollTop = 0;
    if (firstQuestion) scrollTo(0, 0);
    window.taps.settle("dialog", SETTLE_MS);
    restoreDrafts();
    cover();
    const field = dialog.querySelector(".question .blank [data-draft]");
    const wouldHideAList = !matchMedia("(pointer: fine)").matches && dialog.querySelectorAll(".choices button").length > 2;
    if (field && !wouldHideAList) field.focus({ preventScroll: true }); // On a phone, that brings up the keyboard.
  }

  async function open(address) {
    show((await get(address)) || "", address);
  }

  // One request at a time keeps the taps in order. An empty tap only draws the pad again.
  function tap(value) {
    const pad = kept.pad;
    sheet.setAttribute("aria-busy", "true");
    const mine = (drawing = drawing.then(async () => {
      if (kept.pad !== pad) return;
      const html = await get(`${pad}&${new URLSearchParams({ choices: kept.choices, tap: value })}`);
      if (kept.pad !== pad) return;
      if (html === null) return close();
      window.redraw(sheet, html);
      kept.choices = ($("#sheet [name=choices]") || { value: "" }).value;
      sheet.hidden = false;
      cover();
    }));
    mine.then(() => mine === drawing && sheet.removeAttribute("aria-busy"));
  }

  function openPad(address) {
    Object.assign(kept, { pad: address, choices: "" });
    tap("");
  }

  // Before a game, that leads back to the first question of set-up.
  const closeAll = () => show(firstQuestion);

  // Closes what is in front.
  function close() {
    forgetDrafts(Array.from(dialog.querySelectorAll("[data-draft]"), (field) => field.dataset.draft));
    if (!kept.pad) return closeAll();
    kept.pad = "";
    sheet.hidden = true;
    cover();
  }

  // An open pad or player follows the game.
  async function refresh() {
    const address = kept.address;
    if (kept.pad) tap("");
    if (!address.startsWith("players/")) return;
    const html = await get(address);
    if (kept.address !== address) return;
    if (html === null) return show("");
    window.redraw(dialog, (kept.html = html));
  }

  document.addEventListener("input", ({ target }) => {
    if (target.dataset.draft) kept.drafts[target.dataset.draft] = target.type === "checkbox" ? target.checked : target.value;
    keep();
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && !firstQuestion && close());
  addEventListener("popstate", closeAll);

  // What was kept for any other game, or for the set-up of this one, is of no more use.
  try {
    const earlier = JSON.parse(sessionStorage.getItem(location.pathname));
    if (earlier && earlier.game === kept.game) Object.assign(kept, earlier);
  } catch (error) {
    // With storage off, nothing outlasts a reload.
  }
  keep();
  const pad = kept.pad;
  if (kept.html) show(kept.html, kept.address);
  kept.pad = pad;
  refresh();
  const padIsDrawn = () => drawing;
  return { kept, keep, say, get, show, open, tap, openPad, padIsDrawn, close, closeAll, refresh, restoreDrafts, forgetDrafts };
})();
