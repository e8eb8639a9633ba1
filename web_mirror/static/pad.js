// Opens pads and sends tickets. The referee draws every pad and answers every tap, so no rule is written here.
(function () {
  "use strict";
  const { ask, settle, hasChanged, newId } = window.taps;
  const MOST_TAPS = 50;
  const MOST_READ = 60;
  const RECEIPT_SECONDS = 12;
  const NOTICE_SECONDS = 45;
  const NO_ANSWER = "No answer yet. Your taps are kept.";
  const STILL_TRYING = "No answer yet to your move. Still trying. It cannot be entered twice.";
  const NOT_SENT = "That was not sent, since your last move has no answer yet. Still trying.";
  const $ = (selector) => document.querySelector(selector);
  const link = location.pathname, sheet = $("#sheet"), sending = $("#sending");

  // What must outlive a reload: the open pad, each pad's choices, taps and a ticket with no answer yet, and the
  // receipts and notices that have been read.
  const kept = { open: "", choices: {}, taps: [], unanswered: null, read: [] };
  const memory = `tickets-${document.body.dataset.game}${link}`;
  const secondsShown = {};
  let drawing = null, pressed = null, answeredId = "", hasTurnedDownATap = false, isGoingBack = false;

  function keep() {
    try { localStorage.setItem(memory, JSON.stringify(kept)); } catch (error) { return; }
  }

  function say(text) {
    if (sending.textContent !== text) sending.textContent = text;
    sending.hidden = !text;
  }

  // One request at a time keeps taps in order. Those made meanwhile go together in the next. An empty tap only redraws.
  async function drawTaps() {
    while (kept.taps.length) {
      const name = kept.open, queue = kept.taps, batch = queue.slice(0, MOST_TAPS);
      const query = new URLSearchParams();
      query.set("part", "");
      query.set("name", name);
      query.set("choices", kept.choices[name] || "");
      for (const tap of batch) query.append("tap", tap);
      // These taps may complete the ticket, so Send must be able to follow them.
      for (const button of sheet.querySelectorAll(":disabled")) {
        button.disabled = false;
        button.setAttribute("aria-disabled", "true");
      }
      const html = await ask(`${link}/pad?${query}`, {}, () => say(NO_ANSWER));
      if (sending.textContent === NO_ANSWER) say("");
      if (queue !== kept.taps) continue; // The pad was closed meanwhile.
      if (html === null) {
        delete kept.choices[name];
        close();
        continue;
      }
      showPad(html, !batch.join(""));
      queue.splice(0, batch.length);
      kept.choices[name] = $("#sheet [name=choices]").value;
      keep();
    }
    drawing = null;
    sheet.removeAttribute("aria-busy");
  }

  function showPad(html, isUnasked) {
    const wasHidden = sheet.hidden, before = sheet.textContent;
    window.redraw(sheet, html);
    if (isUnasked && (wasHidden || sheet.textContent !== before)) settle("sheet");
    sheet.hidden = false;
    if (wasHidden) sheet.focus();
  }

  function tap(value) {
    if (!kept.open) return;
    if (value) settle("sheet", 0); // Whoever taps a key has seen the pad.
    kept.taps.push(value);
    keep();
    sheet.setAttribute("aria-busy", "true");
    drawing = drawing || drawTaps();
  }

  function open(name) {
    kept.open = name;
    kept.taps = [];
    pressed = null;
    matchTheHistory();
    tap("");
  }

  function close() {
    const opener = sheet.contains(document.activeElement) && $(`#panel [name=name][value="${kept.open}"]`);
    kept.open = "";
    kept.taps = [];
    pressed = null;
    sheet.hidden = true;
    if (opener) opener.focus();
    matchTheHistory();
    keep();
  }

  // An open pad has its own step in the browser's history, so that Back closes the pad and stays on the page.
  function matchTheHistory() {
    if (isGoingBack || Boolean(kept.open) === (history.state === "pad")) return;
    isGoingBack = !kept.open;
    if (isGoingBack) history.back();
    else history.pushState("pad", "");
  }

  function afterGoingBack() {
    const wasThisScript = isGoingBack;
    isGoingBack = false;
    if (wasThisScript) matchTheHistory();
    else close();
  }

  // The ticket keeps its id however often it is sent, so it can never be entered twice.
  async function deliver() {
    const ticket = kept.unanswered, body = new URLSearchParams();
    for (const field of Object.keys(ticket)) body.set(field, ticket[field]);
    answeredId = "";
    hasTurnedDownATap = false;
    say("Sending…");
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const answer = await ask(`${link}/tickets`, options, () => say(hasTurnedDownATap ? NOT_SENT : STILL_TRYING));
    kept.unanswered = null;
    keep();
    if (hasTurnedDownATap) return say("Your last move has been answered. Tap again to send the next one.");
    // This shows only until the action bar has caught up with the ticket.
    answeredId = ticket.id;
    say(answer ? JSON.parse(answer).told : "That was not entered. Ask the host.");
    tidy();
  }

  // A second ticket is not queued behind one with no answer, since it may be the same move made again.
  function send(line, seal) {
    if (kept.unanswered) {
      hasTurnedDownATap = true;
      return say(NOT_SENT);
    }
    kept.unanswered = { id: newId(), line, seal };
    settle("action-bar");
    settle("tray");
    delete kept.choices[kept.open];
    close();
    deliver();
  }

  // Send waits for the taps before it, and goes with the seal that was on the screen when it was pressed.
  async function sendPad(button) {
    const label = button.textContent, seal = $("#sheet [name=seal]").value;
    pressed = button;
    await drawing;
    const wasClosed = !pressed || !kept.open;
    pressed = null;
    if (wasClosed) return;
    if (!button.disabled && button.textContent === label) send(button.value, seal);
    else say("That was not sent. Look at the pad again.");
  }

  function markRead(elements) {
    const ids = Array.from(elements, (element) => element.dataset.id);
    kept.read = kept.read.filter((id) => !ids.includes(id)).concat(ids).slice(-MOST_READ);
    keep();
    tidy();
  }

  // Runs once a second. Only the time for which a receipt or a notice could be seen counts.
  function clearOldReceipts() {
    if (document.hidden || kept.open) return;
    for (const element of document.querySelectorAll("#panel [data-id]:not([hidden])")) {
      const id = element.dataset.id;
      secondsShown[id] = (secondsShown[id] || 0) + 1;
      if (secondsShown[id] >= (element.id === "receipt" ? RECEIPT_SECONDS : NOTICE_SECONDS)) markRead([element]);
    }
  }

  // Runs after each frame.
  function tidy() {
    const tray = $("#tray");
    if (!tray) return close();
    for (const element of document.querySelectorAll("#panel [data-id]")) element.hidden = kept.read.includes(element.dataset.id);
    if (answeredId && tray.dataset.sent.includes(answeredId)) {
      answeredId = "";
      say("");
    }
    // The tray stands on the receipt, so it moves when that grows.
    if (hasChanged("tray", tray.innerHTML + tray.getBoundingClientRect().bottom)) settle("tray");
    if (!$("#action-bar")) return close();
    if (hasChanged("action-bar", $("#action-bar .buttons").textContent)) settle("action-bar");
    if (hasChanged("padVersion", document.body.dataset.padVersion)) tap("");
  }

  function press(button) {
    if (!kept.unanswered && !drawing) say("");
    if (button.matches(".close")) close();
    else if (pressed || getComputedStyle(button).pointerEvents === "none") return;
    else if (button.matches(".dismiss")) markRead([button.parentNode]);
    else if (button.name === "tap") tap(button.value);
    else if (sheet.contains(button)) sendPad(button);
    else pressOnTheActionBar(button);
  }

  // A notice that comes while a pad covers the tray has not been read, so only these buttons count as reading it.
  function pressOnTheActionBar(button) {
    markRead(document.querySelectorAll(".ended"));
    if (button.name === "name") open(button.value);
    else send(button.value, $("#seal").textContent);
  }

  document.addEventListener("click", (event) => {
    if (event.target.closest("#receipt")) document.body.classList.toggle("whole-receipt");
    const button = event.target.closest("#panel button, #sheet button, .close");
    if (!button) return;
    event.preventDefault();
    press(button);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  addEventListener("popstate", afterGoingBack);
  sending.addEventListener("click", () => kept.unanswered || say(""));
  try { Object.assign(kept, JSON.parse(localStorage.getItem(memory))); } catch (error) { keep(); }
  document.body.classList.add("scripted");
  document.addEventListener("redrawn", tidy);
  document.addEventListener("ended", () => {
    close();
    sheet.innerHTML = "";
    say("");
  });
  setInterval(clearOldReceipts, 1000);
  tidy();
  matchTheHistory();
  tap("");
  if (kept.unanswered) deliver();
})();
