// Opens pads and sends tickets. The referee draws every pad and answers every tap, so no rule is written here.
(function () {
  "use strict";
  const { ask, settle, hasChanged, newId } = window.taps;
  const MOST_TAPS = 50;
  const MOST_READ = 60;
  const NO_ANSWER = "No answer yet. Your taps are kept.";
  const $ = (selector) => document.querySelector(selector);
  const link = location.pathname, sheet = $("#sheet"), sending = $("#sending");

  // What must outlive a reload: the open pad, each pad's choices, taps and a ticket with no answer yet, and refusals read.
  const kept = { open: "", choices: {}, taps: [], unanswered: null, read: [] };
  const memory = `tickets-${document.body.dataset.game}${link}`;
  let drawing = null, pressed = null, answeredId = "";

  function keep() {
    try { localStorage.setItem(memory, JSON.stringify(kept)); } catch (error) { return; }
  }

  function say(text) {
    sending.textContent = text;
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
      const before = sheet.hidden ? "" : sheet.textContent;
      window.redraw(sheet, html);
      if (!batch.join("") && sheet.textContent !== before) settle("sheet");
      sheet.hidden = false;
      queue.splice(0, batch.length);
      kept.choices[name] = $("#sheet [name=choices]").value;
      keep();
    }
    drawing = null;
    sheet.removeAttribute("aria-busy");
  }

  function tap(value) {
    if (!kept.open) return;
    if (value) settle("sheet", 0); // Whoever taps a key has seen the pad.
    kept.taps.push(value);
    keep();
    sheet.setAttribute("aria-busy", "true");
    drawing = drawing || drawTaps();
  }

  function close() {
    kept.open = "";
    kept.taps = [];
    pressed = null;
    sheet.hidden = true;
    keep();
  }

  // The ticket keeps its id however often it is sent, so it can never be entered twice.
  async function deliver() {
    const ticket = kept.unanswered, body = new URLSearchParams();
    for (const field of Object.keys(ticket)) body.set(field, ticket[field]);
    answeredId = "";
    say(`Sending: ${ticket.line}`);
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const trouble = `No answer yet to: ${ticket.line}. Still trying. It cannot be entered twice.`;
    const answer = await ask(`${link}/tickets`, options, () => say(trouble));
    const receipt = answer ? JSON.parse(answer) : { status: "refused", told: "Ask the host." };
    kept.unanswered = null;
    answeredId = ticket.id;
    keep();
    const status = receipt.status[0].toUpperCase() + receipt.status.slice(1);
    say(`${status}${receipt.entry ? ` as #${receipt.entry}` : ""}. ${receipt.told}`);
    tidy();
  }

  function send(line, seal) {
    if (kept.unanswered) return;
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
    if (pressed && kept.open && !button.disabled && button.textContent === label) send(button.value, seal);
    pressed = null;
  }

  function markRead(tickets) {
    const ids = Array.from(tickets, (ticket) => ticket.dataset.id);
    kept.read = kept.read.filter((id) => !ids.includes(id)).concat(ids).slice(-MOST_READ);
    keep();
    tidy();
  }

  // Runs after each frame.
  function tidy() {
    const tray = $("#tray");
    if (!tray) return close();
    for (const ticket of tray.querySelectorAll(".ended")) ticket.hidden = kept.read.includes(ticket.dataset.id);
    if (answeredId && tray.dataset.sent.includes(answeredId)) say("");
    // The tray stands on the receipt, so it moves when that grows.
    if (hasChanged("tray", tray.innerHTML + tray.getBoundingClientRect().bottom)) settle("tray");
    if (!$("#action-bar")) return close();
    if (hasChanged("action-bar", $("#action-bar .buttons").textContent)) settle("action-bar");
    if (hasChanged("padVersion", document.body.dataset.padVersion)) tap("");
  }

  function press(button) {
    if (button.matches(".close")) close();
    else if (pressed || getComputedStyle(button).pointerEvents === "none") return;
    else if (button.matches(".dismiss")) markRead([button.parentNode]);
    else if (button.name === "tap") tap(button.value);
    else if (sheet.contains(button)) sendPad(button);
    else pressOnTheActionBar(button);
  }

  // What ends while a pad covers the tray has not been read, so only these buttons count as reading it.
  function pressOnTheActionBar(button) {
    markRead(document.querySelectorAll(".ended"));
    if (button.name !== "name") return send(button.value, $("#seal").textContent);
    close();
    kept.open = button.value;
    tap("");
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#panel button, #sheet button, .close");
    if (!button) return;
    event.preventDefault();
    press(button);
  });

  sending.addEventListener("click", () => answeredId && say(""));
  try { Object.assign(kept, JSON.parse(localStorage.getItem(memory))); } catch (error) { keep(); }
  document.body.classList.add("scripted");
  document.addEventListener("redrawn", tidy);
  document.addEventListener("ended", () => {
    close();
    sheet.innerHTML = "";
    say("");
  });
  tidy();
  tap("");
  if (kept.unanswered) deliver();
})();
