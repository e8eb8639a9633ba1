// Opens pads and sends tickets. The referee draws every pad and answers every tap, so no rule is written here.
(function () {
  "use strict";
  // For this long after a button appears, moves or changes its meaning, a tap on it was meant for something else.
  const SETTLE_MS = 500;
  const RETRY_MS = 700;
  const PATIENCE_MS = 8000;
  const MOST_TAPS = 50;
  const $ = (selector) => document.querySelector(selector);
  const link = location.pathname, sheet = $("#sheet"), sending = $("#sending");
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

  // What must outlive a reload: the open pad, each pad's choices, a ticket with no answer yet, and refusals read.
  const kept = { open: "", choices: {}, unanswered: null, read: [] };
  const memory = `tickets-${document.body.dataset.game}${link}`;
  let taps = [], drawing = null, answeredId = "", basis, tray, quietUntil = 0, trayQuietUntil = 0;

  function keep() {
    try { localStorage.setItem(memory, JSON.stringify(kept)); } catch (error) { return; }
  }

  function say(text) {
    sending.textContent = text;
    sending.hidden = !text;
  }

  // Tries until the referee answers. Null means that it turned the request down.
  async function ask(address, options, onTrouble) {
    for (;;) {
      try {
        const response = await Promise.race([fetch(address, options), pause(PATIENCE_MS)]);
        if (response.status < 500) return response.ok ? await response.text() : null;
      } catch (error) {
        onTrouble();
      }
      await pause(RETRY_MS);
    }
  }

  // Taps made while an answer is on its way go together in the next request. An empty tap only redraws.
  async function drawTaps() {
    while (taps.length && kept.open) {
      const name = kept.open, query = new URLSearchParams();
      query.set("part", "");
      query.set("name", name);
      query.set("choices", kept.choices[name] || "");
      const batch = taps.splice(0, MOST_TAPS), before = sheet.textContent;
      for (const tap of batch) query.append("tap", tap);
      const html = await ask(`${link}/pad?${query}`, {}, () => {});
      if (name !== kept.open) continue;
      if (html === null) {
        delete kept.choices[name];
        close();
        continue;
      }
      window.redraw(sheet, html);
      if (!sheet.hidden && !batch.join("") && sheet.textContent !== before) quietUntil = Date.now() + SETTLE_MS;
      sheet.hidden = false;
      kept.choices[name] = $("#sheet [name=choices]").value;
      keep();
    }
    drawing = null;
    sheet.removeAttribute("aria-busy");
  }

  function tap(value) {
    if (!kept.open) return;
    taps.push(value);
    sheet.setAttribute("aria-busy", "true");
    drawing = drawing || drawTaps();
  }

  function close() {
    kept.open = "";
    taps = [];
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
    const answer = await ask(`${link}/tickets`, options, () => {
      say(`No answer yet to: ${ticket.line}. Still trying. It cannot be entered twice.`);
    });
    const receipt = answer ? JSON.parse(answer) : { status: "refused", told: "Ask the host." };
    kept.unanswered = null;
    answeredId = ticket.id;
    keep();
    const status = receipt.status[0].toUpperCase() + receipt.status.slice(1);
    say(`${status}${receipt.entry ? ` as #${receipt.entry}` : ""}. ${receipt.told}`);
    tidy();
  }

  function send(line, seal) {
    if (kept.unanswered || Date.now() < quietUntil) return;
    const id = Array.from(crypto.getRandomValues(new Uint32Array(2)), (part) => part.toString(36)).join("");
    kept.unanswered = { id, line, seal };
    quietUntil = Date.now() + SETTLE_MS;
    delete kept.choices[kept.open];
    markRead(document.querySelectorAll(".refused"));
    close();
    deliver();
  }

  async function sendPad(button) {
    const label = button.textContent;
    await drawing;
    if (kept.open && !button.disabled && button.textContent === label) send(button.value, $("#sheet [name=seal]").value);
  }

  function markRead(slips) {
    kept.read = kept.read.concat(Array.from(slips, (slip) => slip.dataset.id)).slice(-10);
    keep();
    tidy();
  }

  // Runs after each frame.
  function tidy() {
    const dock = $("#dock");
    for (const slip of document.querySelectorAll(".refused")) slip.hidden = kept.read.includes(slip.dataset.id);
    if (!dock) return close();
    if (answeredId && dock.dataset.latest === answeredId) say("");
    if (tray !== undefined && tray !== $("#tray").innerHTML) trayQuietUntil = Date.now() + SETTLE_MS;
    tray = $("#tray").innerHTML;
    if (basis !== dock.dataset.basis) tap("");
    basis = dock.dataset.basis;
  }

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#panel button, #sheet button, .close");
    if (!button) return;
    event.preventDefault();
    if (button.closest("#tray") && Date.now() < trayQuietUntil) return;
    if (button.matches(".close")) close();
    else if (button.matches(".dismiss")) markRead([button.parentNode]);
    else if (button.name === "tap") {
      if (drawing || button.getAttribute("aria-disabled") !== "true") tap(button.value);
    } else if (button.name === "name") {
      if (Date.now() < quietUntil) return;
      kept.open = button.value;
      tap("");
    } else if (sheet.contains(button)) sendPad(button);
    else send(button.value, $("#seal").textContent);
  });

  try { Object.assign(kept, JSON.parse(localStorage.getItem(memory))); } catch (error) { keep(); }
  document.body.classList.add("scripted");
  document.addEventListener("redrawn", tidy);
  document.addEventListener("ended", () => {
    close();
    sheet.innerHTML = "";
    say("");
  });
  tidy();
  if (kept.unanswered) deliver();
})();
