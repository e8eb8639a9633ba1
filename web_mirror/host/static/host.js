// Sends the host's lines. The referee draws every key and every reply, so no rule is written here.
(function () {
  "use strict";
  const SETTLE_MS = 350;
  const SLOW_MS = 400;
  const READING_MS = 4000;
  const LONGEST_WAIT_FOR_A_FRAME_MS = 2000;
  const $ = (selector) => document.querySelector(selector);
  const all = (selector, within = document) => Array.from(within.querySelectorAll(selector));
  const { taps, dialogs } = window, { kept, keep, say } = dialogs;
  const isBeforeAGame = document.body.classList.contains("before-a-game");
  let previewed = "", waitingMarks = "";

  // A line keeps its id however often it is sent, so it can never be entered twice.
  async function deliver(file) {
    const { fields, drafts, wasTyped } = kept.unanswered, body = file ? new FormData() : new URLSearchParams();
    for (const [name, value] of fields) body.append(name, value);
    if (file) body.append("file", file);
    const slow = setTimeout(() => say("Sending…"), SLOW_MS);
    const options = { method: "POST", body, headers: { Accept: "application/json" } };
    const trouble = () => say("No answer yet. Still trying. It cannot be entered twice.");
    const text = await taps.ask(`${location.pathname}/lines`, options, trouble);
    clearTimeout(slow);
    const answer = text ? JSON.parse(text) : { status: "refused", told: "That was not taken. It may be too long." };
    kept.unanswered = null;
    keep();
    if (answer.status !== "refused") dialogs.forgetDrafts(drafts);
    // The keys on the screen are those of the last step until the next frame comes.
    if ($("#keys") && answer.entered > Number($("#heading").dataset.seen)) taps.settle("keys", LONGEST_WAIT_FOR_A_FRAME_MS);
    if (answer.brief && !wasTyped) answer.told = answer.brief; // Whoever tapped has no use for advice on typing.
    showAnswer(answer);
  }

  function showAnswer(answer) {
    if (answer.stopped) return showStopped(answer.told);
    if (answer.status === "refused") {
      if (answer.final) dialogs.close();
      return say(answer.told, { isRefused: true, ms: answer.final ? READING_MS : 0 });
    }
    const isInSight = answer.dialog || (answer.entered && $("#news") && $("#news").offsetParent);
    say(isInSight ? "" : answer.told, { ms: READING_MS });
    if (answer.entered) $("#spoken").textContent = answer.told;
    if (answer.dialog) dialogs.show(answer.dialog);
    else if (isBeforeAGame && answer.entered) taps.settle("dialog", LONGEST_WAIT_FOR_A_FRAME_MS); // It will reload.
    else if (answer.entered || !kept.address.startsWith("players/")) dialogs.closeAll();
  }

  function showStopped(told) {
    dialogs.closeAll();
    document.body.classList.add("stopped");
    say(`${told} You can close this page.`);
  }

  function send(fields, form = null, file = null) {
    if (kept.unanswered) return say("The last tap has no answer yet.");
    const drafts = form ? all("[data-draft]", form).map((field) => field.dataset.draft) : [];
    kept.unanswered = { fields: fields.concat([["id", taps.newId()]]), drafts, wasTyped: Boolean(form), hasAFile: Boolean(file) };
    keep();
    deliver(file);
  }

  // A new line goes with all that the page shows: its game, its last entry, and what waits.
  function sendLine(line, { about = "", listed = waitingMarks }, form) {
    const { seen, game } = $("#heading").dataset;
    send(Object.entries({ line, seen, game, about, listed }), form);
  }

  // A question's form holds its whole conversation, in hidden fields.
  const conversationOf = (form) => all("[type=hidden]", form).map((field) => [field.name, field.value]);

  function answer(form, answers, file) {
    send(conversationOf(form).concat(answers.map((one) => ["answer", one])), form, file);
  }

  function goBack(form, answers) {
    send(conversationOf(form).filter(([name]) => name !== "answers" && name !== "question").concat([["answers", answers]]));
  }

  // The second die completes the throw, whichever of the two it is.
  function chooseFace(button) {
    const dice = button.closest(".dice"), rows = all(".keypad", dice), before = dice.dataset.before;
    const faces = (kept.dice[before] = kept.dice[before] || ["", ""]);
    faces[rows.indexOf(button.parentNode)] = button.dataset.face;
    if (faces.every(Boolean)) {
      delete kept.dice[before];
      sendLine(`${before} ${faces.join(" ")}`, {});
    }
    keep();
    showChoices();
  }

  function showChoices() {
    for (const dice of all(".dice")) {
      const faces = kept.dice[dice.dataset.before] || [];
      all(".keypad", dice).forEach((row, die) => {
        for (const key of row.children) key.setAttribute("aria-pressed", key.dataset.face === faces[die]);
      });
    }
    if (!$(`#panel [data-show=${kept.tab}]`)) kept.tab = "now";
    document.body.dataset.tab = kept.tab;
    for (const tab of all("#panel [data-show]")) tab.setAttribute("aria-current", tab.dataset.show === kept.tab);
    dialogs.restoreDrafts();
  }

  function showTab(tab) {
    kept.tab = tab;
    keep();
    showChoices();
    scrollTo(0, 0);
  }

  async function preview(line) {
    previewed = line;
    const html = await dialogs.get(`preview?${new URLSearchParams({ line })}`);
    if (previewed === line) $("#preview").innerHTML = html || "";
  }

  function fill(line) {
    const field = $("#typing input");
    field.value = line;
    field.focus();
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  // A pad's Send waits for the taps before it, which may change its line.
  async function sendPad(button) {
    await dialogs.padIsDrawn();
    if (kept.pad && !button.disabled) sendLine(button.value, {});
  }

  function actionOf(key) {
    const data = key.dataset;
    if (key.matches(".close, [data-close]")) return dialogs.close;
    if (key.name === "tap") return () => dialogs.tap(key.value);
    if (key.name === "line") return () => ($("#sheet").contains(key) ? sendPad(key) : sendLine(key.value, data));
    if (data.entry) return () => sendLine(`why ${data.entry}`, { about: data.entry });
    if (data.answer !== undefined) return () => answer(key.form, [data.answer]);
    if (data.back) return () => goBack(key.form, data.back);
    if (data.face) return () => chooseFace(key);
    if (data.show) return () => showTab(data.show);
    if (data.open) return () => dialogs.open(data.open);
    if (data.pad) return () => dialogs.openPad(data.pad);
    if (data.fill) return () => fill(data.fill);
    return null;
  }

  document.addEventListener("click", (event) => {
    const key = event.target.closest("button, a"), action = key && actionOf(key);
    if (key && !kept.unanswered) say("");
    if (!action) return;
    event.preventDefault();
    if (getComputedStyle(key).pointerEvents !== "none") action(); // The keyboard can still reach a key that is settling.
  });

  document.addEventListener("submit", (event) => {
    const form = event.target, data = form.dataset;
    event.preventDefault();
    if (form.matches(".question")) answer(form, new FormData(form).getAll("answer"));
    else if (form.matches(".blank")) sendLine(data.before + form.querySelector("input").value + data.after, data, form);
  });

  document.addEventListener("change", ({ target }) => {
    const file = target.files && target.files[0];
    if (!file) return;
    if (file.size > Number(target.dataset.largest)) say(target.dataset.tooLarge, { isRefused: true });
    else answer(target.form, [], file);
    target.value = ""; // So that the same file can be chosen again, once it is mended.
  });

  document.addEventListener("input", ({ target }) => target.closest("#typing") && preview(target.value));

  // Runs after each frame. A tap on a key that has only just come, or moved, was meant for the one before it.
  function follow() {
    if (!$("#keys")) return;
    const step = $("#keys").dataset.step, hasMovedOn = taps.hasChanged("step", step);
    const hasNewEntries = taps.hasChanged("seen", $("#heading").dataset.seen);
    if (hasMovedOn) scrollKeysIntoSight();
    if (hasMovedOn || (hasNewEntries && document.body.classList.contains("settling-keys"))) taps.settle("keys", SETTLE_MS);
    if (taps.hasChanged("players", $("#players").textContent) || hasNewEntries) dialogs.refresh();
    if (kept.step !== step) Object.assign(kept, { step, dice: {} });
    const marks = all("#waiting .waiter").map((waiter) => waiter.querySelector("[data-listed]").dataset.listed).join(" ");
    if (!marks.startsWith(waitingMarks)) taps.settle("waiting", SETTLE_MS);
    else if (marks !== waitingMarks) $("#spoken").textContent = all("#waiting .waiter p").pop().textContent;
    waitingMarks = marks;
    showChoices();
  }

  // The list of cards is longer than a phone's screen, and the keys that follow it are not.
  function scrollKeysIntoSight() {
    if (kept.tab === "now" && kept.hasTappedAKey) scrollTo(0, 0);
    kept.hasTappedAKey = false;
  }

  document.addEventListener("click", ({ target }) => (kept.hasTappedAKey = Boolean(target.closest("#keys"))));
  document.addEventListener("redrawn", follow);
  document.addEventListener("ended", () => dialogs.show(""));
  follow();
  dialogs.restoreDrafts();
  if (kept.unanswered && kept.unanswered.hasAFile) kept.unanswered = null; // A chosen file does not outlast a reload.
  if (kept.unanswered) deliver();
})();
