// Keeps the page current, and says so whenever it cannot.
// It uses fetch, since EventSource hides the status and the heartbeats, and gives up after an error.
const SILENCE_MS = 1500;
const RETRY_MS = 400;
const $ = (selector) => document.querySelector(selector);
const main = $("main");
const memory = `seal-${document.body.dataset.game}`;
let trusted = $("#seal").textContent;
let request, heard = Date.now(), timer;

try { trusted = localStorage[memory] || trusted; } catch { /* Storage is off: remember until the tab closes. */ }

function trust(seal) {
  trusted = seal;
  $("#lost").hidden = true;
  try { localStorage[memory] = seal; } catch { /* As above. */ }
}

function setStale(stale) {
  $("#stale").hidden = !stale;
  main.classList.toggle("stale", stale);
}

function show(frame) {
  const open = [...main.querySelectorAll("details[open]")].map((line) => line.id);
  frame.sections.forEach((html, at) => {
    if (html === null) return;
    if (main.children[at]) main.children[at].outerHTML = html;
    else main.insertAdjacentHTML("beforeend", html);
  });
  while (main.children.length > frame.sections.length) main.lastElementChild.remove();
  for (const id of open) document.getElementById(id)?.setAttribute("open", "");
  $("#seal").textContent = frame.seal;
  $("#report").hidden = !frame.finished;
  if ("lost" in frame) $("#lost").hidden = !frame.lost;
  if ($("#lost").hidden) trust(frame.seal);
  else $("#lost code").textContent = trusted;
  fit();
}

// Nobody can scroll a television, so the table screen takes the largest type that fits.
function fit() {
  const root = document.documentElement, style = document.body.style;
  style.fontSize = "";
  if (root.className !== "table" || innerWidth < 900) return;
  for (let size = 1.4; size > 0.7 && root.scrollHeight > innerHeight; size -= 0.04) style.fontSize = `${size}vw`;
}

function connectIn(delay) {
  clearTimeout(timer);
  timer = setTimeout(connect, delay);
}

async function connect() {
  request?.abort();
  clearTimeout(timer);
  if (document.hidden) return setStale(true); // A browser allows only six streams across all its tabs.
  const mine = (request = new AbortController());
  const started = Date.now();
  connectIn(SILENCE_MS);
  try {
    const query = new URLSearchParams({ shown: $("#seal").textContent, seal: trusted });
    const response = await fetch(`${location.pathname}/stream?${query}`, { signal: mine.signal });
    $("#revoked").hidden = response.status !== 404;
    if (response.status === 404) {
      main.replaceChildren();
      $("#seal").textContent = "";
      return connectIn(5 * RETRY_MS);
    }
    if (!response.ok) throw new Error(response.statusText);
    const reader = response.body.getReader(), decoder = new TextDecoder();
    for (let text = "", part; !(part = await reader.read()).done; ) {
      const frames = (text + decoder.decode(part.value, { stream: true })).split("\n\n");
      text = frames.pop();
      for (const frame of frames) if (frame.startsWith("data: ")) show(JSON.parse(frame.slice(6)));
      heard = Date.now();
      if (frames.length) setStale(false);
      connectIn(SILENCE_MS);
    }
  } catch {
    if (mine.signal.aborted) return;
    setStale($("#revoked").hidden);
  }
  connectIn(Date.now() - started > RETRY_MS ? 0 : RETRY_MS);
}

function wake() {
  setStale($("#revoked").hidden);
  connect();
}

setInterval(() => Date.now() - heard > SILENCE_MS + RETRY_MS && setStale($("#revoked").hidden), 200);
for (const event of ["visibilitychange", "resume"]) document.addEventListener(event, wake);
for (const event of ["online", "offline"]) addEventListener(event, wake);
addEventListener("pageshow", (event) => event.persisted && wake());
addEventListener("resize", fit);
$("#lost button").onclick = () => trust($("#seal").textContent);
connect();
