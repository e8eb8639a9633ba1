// Keeps the page current, and says so whenever it cannot. It fires `redrawn` on the document after each frame.
// It uses fetch, since EventSource hides the status and the heartbeats, and gives up after an error.
// All scripts here keep to ES2017, which televisions understand.
(function () {
  "use strict";
  const SILENCE_MS = 1900;
  const STOPPED_MS = 6000;
  const RETRY_MS = 400;
  const STREAM_PATIENCE_MS = 2500;
  const STREAM_TRIAL_MS = 60000;
  const LEAST_PATIENCE_MS = 4000;
  const MOST_PATIENCE_MS = 12000;
  const $ = (selector) => document.querySelector(selector);
  const main = $("main");
  const game = document.body.dataset.game;
  let shown = document.body.dataset.shown;
  let trusted = $("#seal").textContent;
  let patience = LEAST_PATIENCE_MS;
  let freshUntil = Date.now() + LEAST_PATIENCE_MS;
  let request, nextTry, timerEnds = null, wasRunning = false, ended = false;
  let staleSince = 0;
  let alreadySpoken = newsOnThePage();
  // Some filters hold a response until it ends, so a page whose stream stays silent asks for one frame at a time.
  let polling = false;

  // All tabs share the trusted seal. With storage off, each remembers its own until it closes.
  function storedSeal() {
    try { return localStorage.getItem(`seal-${game}`) || trusted; } catch (error) { return trusted; }
  }

  function trust(seal) {
    trusted = seal;
    $("#lost").hidden = true;
    try { localStorage.setItem(`seal-${game}`, seal); } catch (error) { return; }
  }

  function checkSeal(frame) {
    const stored = storedSeal();
    // Another tab has seen a seal that this one has not asked the referee about.
    if (stored !== trusted && stored !== frame.seal) return connect();
    if ("lost" in frame) $("#lost").hidden = !frame.lost;
    if ($("#lost").hidden || stored === frame.seal) trust(frame.seal);
    else $("#lost code").textContent = trusted;
  }

  function setStale(stale) {
    if ($("#stale").hidden || document.hidden) staleSince = Date.now();
    $("#stale").hidden = !stale || ended;
    $("#stopped").hidden = $("#stale").hidden || Date.now() < staleSince + STOPPED_MS;
    main.classList.toggle("stale", stale);
  }

  // A tunnel that is down, or a filter, answers in the referee's place. That counts as no answer.
  async function fetchFromTheReferee(address, signal) {
    const response = await fetch(address, { signal });
    if (!response.headers.has("Table-Referee")) throw new Error("Something other than the referee answered.");
    return response;
  }

  // Changes only what differs, so that a button under a thumb stays the same button.
  window.redraw = function (element, html) {
    const fresh = element.cloneNode(false);
    fresh.innerHTML = html;
    patch(element, fresh);
  };

  function showSection(at, html) {
    const holder = document.createElement("div");
    holder.innerHTML = html;
    if (main.children[at]) patch(main.children[at], holder.firstElementChild);
    else main.appendChild(holder.firstElementChild);
  }

  // What a control does, by which it can be found again after the lines above it have changed.
  const purposeOf = (control) =>
    [control.tagName, control.name, control.value, control.getAttribute("href"), control.parentNode.id].join();

  function keepingTheFocus(update) {
    const focused = document.activeElement, purpose = focused && purposeOf(focused);
    update();
    if (!focused || (document.activeElement === focused && purposeOf(focused) === purpose)) return;
    const same = Array.from(document.querySelectorAll(focused.tagName)).find((one) => purposeOf(one) === purpose);
    if (same) same.focus({ preventScroll: true });
  }

  // A screen reader reads out whatever is put here.
  function speak(text) {
    if (text && $("#spoken")) $("#spoken").textContent = text;
  }

  // Each thing that is worth reading out when it first appears, with the words for it.
  function newsOnThePage() {
    const news = new Map();
    const wordsOf = (element) => element.textContent.replace(/\s+/g, " ").trim();
    if ($("#cash")) news.set($("#cash").textContent, `${wordsOf($(".balance p"))} Your cash is ${wordsOf($("#cash"))}.`);
    for (const notice of main.querySelectorAll(".notices li")) news.set(wordsOf(notice), wordsOf(notice));
    return news;
  }

  function speakTheNews() {
    const news = newsOnThePage();
    speak(Array.from(news.keys()).filter((key) => !alreadySpoken.has(key)).map((key) => news.get(key)).join(" "));
    alreadySpoken = news;
  }

  function patch(old, fresh) {
    if (old.isEqualNode(fresh)) return;
    if (old.nodeName !== fresh.nodeName || !old.attributes) return old.parentNode.replaceChild(fresh, old);
    for (const { name } of Array.from(old.attributes)) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    for (const { name, value } of Array.from(fresh.attributes)) old.setAttribute(name, value);
    const had = Array.from(old.childNodes), wanted = Array.from(fresh.childNodes);
    wanted.forEach((child, at) => (had[at] ? patch(had[at], child) : old.appendChild(child)));
    had.slice(wanted.length).forEach((child) => child.remove());
  }

  // Each line is its HTML, or the place where the statement has it now.
  function showLines(form, lines) {
    form.innerHTML = lines.map((line) => (typeof line === "string" ? line : form.children[line].outerHTML)).join("");
  }

  function showPieces(frame) {
    const open = Array.from(main.querySelectorAll("details[open]"), (line) => line.id);
    frame.sections.forEach((html, at) => {
      if (html === null) return;
      if (Array.isArray(html)) showLines(main.children[at].querySelector("form"), html);
      else showSection(at, html);
    });
    while (main.children.length > frame.sections.length) main.lastElementChild.remove();
    for (const line of open.map((id) => document.getElementById(id))) if (line) line.open = true;
    if (frame.panel !== null) window.redraw($("#panel"), frame.panel);
  }

  function show(frame) {
    // After a rematch the same link leads to a new game, with a record of its own.
    if (frame.game !== game) return location.reload();
    keepingTheFocus(() => showPieces(frame));
    speakTheNews();
    shown = frame.shown;
    document.body.dataset.padVersion = frame.pad_version;
    timerEnds = frame.timer === null ? null : Date.now() + frame.timer * 1000;
    $("#seal").textContent = frame.seal;
    if ($("#report")) $("#report").hidden = !frame.finished;
    if ($("#own-links")) $("#own-links").hidden = !frame.is_seated;
    if ($("#type")) $("#type").hidden = !frame.may_send;
    showTimer();
    document.dispatchEvent(new Event("redrawn"));
    checkSeal(frame);
  }

  function showTimer() {
    const left = Math.ceil((timerEnds - Date.now()) / 1000);
    if (timerEnds !== null && left <= 0 && wasRunning) speak("Time is up.");
    wasRunning = timerEnds !== null && left > 0;
    $("#timer").hidden = timerEnds === null || left < -10;
    main.classList.toggle("timed", !$("#timer").hidden);
    $("#timer").textContent = left > 0 ? new Date(left * 1000).toISOString().slice(11, 19).replace(/^(00:)?0?/, "") : "Time";
  }

  function showEnded() {
    main.innerHTML = $("#panel").innerHTML = $("#seal").textContent = shown = "";
    timerEnds = null;
    setStale(false);
    document.dispatchEvent(new Event("ended"));
  }

  function after(delay, action) {
    clearTimeout(nextTry);
    nextTry = setTimeout(action, delay);
  }

  function poll() {
    polling = true;
    connect();
  }

  const newRequest = () => (window.AbortController ? new AbortController() : { abort() {} });
  const streamAddress = () => `${location.pathname}/stream?shown=${shown}&seal=${encodeURIComponent(trusted)}`;

  // The silence may have been bad Wi-Fi and no filter. Polling goes on while this finds out.
  function tryAStream() {
    if (!polling || document.hidden) return;
    const trial = newRequest(), deadline = Date.now() + STREAM_PATIENCE_MS;
    setTimeout(() => trial.abort(), STREAM_PATIENCE_MS);
    fetchFromTheReferee(streamAddress(), trial.signal)
      .then((response) => response.body.getReader().read())
      .then(() => (polling = Date.now() > deadline), () => {});
  }

  async function connect() {
    if (request) request.abort();
    clearTimeout(nextTry);
    // A browser allows only six streams across all its tabs.
    if (document.hidden) return setStale(true);
    const mine = (request = newRequest());
    const started = Date.now();
    let pause = 0, roundTrip = 0;
    // A slow link gets longer with each try, so that it catches up in the end.
    after(polling ? patience : STREAM_PATIENCE_MS, poll);
    patience = Math.min(MOST_PATIENCE_MS, patience * 1.5);
    trusted = storedSeal();
    try {
      const response = await fetchFromTheReferee(streamAddress() + (polling ? "&poll" : ""), mine.signal);
      roundTrip = Date.now() - started;
      patience = Math.max(LEAST_PATIENCE_MS, 2 * roundTrip);
      $("footer").hidden = ended = response.status === 404;
      $("#changed").hidden = !response.headers.has("Record-Changed");
      $("#revoked").hidden = !ended || !$("#changed").hidden;
      if (ended) {
        showEnded();
        return after(5 * RETRY_MS, connect);
      }
      if (!response.ok) throw new Error(response.statusText);
      const reader = response.body.getReader(), decoder = new TextDecoder();
      let text = "";
      for (let part = await reader.read(); !part.done; part = await reader.read()) {
        if (request !== mine) return reader.cancel().catch(() => {});
        after(polling ? patience : STREAM_PATIENCE_MS, poll);
        const messages = (text + decoder.decode(part.value, { stream: true })).split("\n\n");
        text = messages.pop();
        for (const message of messages.filter((one) => one.startsWith("data: "))) {
          const frame = JSON.parse(message.slice("data: ".length));
          pause = 1000 * (frame.wait || 0);
          if (request === mine) show(frame);
        }
        if (messages.length) {
          freshUntil = Date.now() + SILENCE_MS;
          setStale(false);
        }
      }
      // The referee ends each stream after a while. The next one needs time to arrive.
      freshUntil += pause + 2 * roundTrip;
    } catch (error) {
      if (request === mine) setStale(true);
    }
    if (request === mine) after(Math.max(pause, started + RETRY_MS - Date.now()), connect);
  }

  function wake() {
    setStale(true);
    patience = LEAST_PATIENCE_MS;
    connect();
  }

  setInterval(() => {
    if (Date.now() > freshUntil) setStale(true);
    showTimer();
  }, 200);
  setInterval(tryAStream, STREAM_TRIAL_MS);
  for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
  for (const event of ["online", "offline"]) addEventListener(event, wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  $("#lost button").onclick = () => trust($("#seal").textContent);
  connect();
})();
