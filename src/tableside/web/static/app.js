// The page knows no rules. It shows the parts that the server sends, and sends back taps.
"use strict";

const $ = (selector, within = document) => within.querySelector(selector);
const $$ = (selector, within = document) => [...within.querySelectorAll(selector)];
const body = document.body;
const here = body.dataset.here;
const sheet = $("#sheet");
const stale = $("#stale");

// The second half of a double tap, or a tap meant for the question before, falls within this.
const SETTLING_MS = 350;
const SILENCE_MS = 25000;
const RETRY_MS = 1500;
const ANSWER_MS = 5000;
const TRIES = 4;

let revision = stale?.dataset.revision;

// Notices and sheets

let noticeTimer;
function notify(text) {
  clearTimeout(noticeTimer);
  for (const notice of $$("#notice, #sheet > .notice")) {
    notice.textContent = text;
    notice.hidden = !text || sheet.open !== sheet.contains(notice);
  }
  if (text) noticeTimer = setTimeout(notify, 6000, "");
}

function show(answer) {
  if (answer.reload) return location.reload();
  if (answer.go) return location.assign(answer.go);
  if (answer.sheet) {
    $("#sheet-content").innerHTML = answer.sheet;
    if (!sheet.open) sheet.showModal();
    sheet.scrollTop = 0;
  }
  notify(answer.notice ?? "");
}

async function ask(address, content, tries = 1) {
  for (;;) {
    try {
      const patience = content instanceof Blob ? 12 * ANSWER_MS : ANSWER_MS;
      const stop = new AbortController();
      setTimeout(() => stop.abort(), patience);
      const method = content ? "POST" : "GET";
      const response = await fetch(address, { method, body: content, signal: stop.signal });
      const isJson = response.headers.get("content-type")?.includes("json");
      return isJson ? await response.json() : { notice: await response.text() };
    } catch {
      if (--tries <= 0) return { notice: body.dataset.failed };
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}

// Taps

let sending = false;
let settledAt = 0;
function settle() {
  settledAt = performance.now() + SETTLING_MS;
  body.setAttribute("aria-busy", "true");
  setTimeout(() => {
    if (!sending && performance.now() >= settledAt - 5) body.removeAttribute("aria-busy");
  }, SETTLING_MS);
}

async function send(form, button) {
  if (sending || body.hasAttribute("aria-busy")) return;
  const fields = new URLSearchParams(new FormData(form));
  if (button?.name) fields.append(button.name, button.value);
  if (!fields.has("do")) fields.set("do", form.dataset.do);
  if (!fields.has("revision")) fields.set("revision", revision ?? "");
  if ("withOthers" in form.dataset) {
    for (const other of $$("[data-other]:checked")) fields.append("thing", other.value);
  }
  // The server does one tap once, however often it is sent.
  fields.set("tap", crypto.getRandomValues(new Uint32Array(3)).join("-"));
  const question = form.dataset.question;
  sending = true;
  settle();
  const answer = await ask(`${here}/${form.dataset.to ?? "do"}`, fields, TRIES);
  sending = false;
  settle();
  if (answer.revision) {
    sheet.close();
    if (question) forget(question, form);
  }
  show(answer);
}

function tapFace(form, face) {
  const dice = $("[data-dice]", form);
  const faces = dice.value.split(/\s+/).filter(Boolean);
  if (face === undefined) faces.pop();
  else if (faces.length >= dice.dataset.dice) faces.splice(0, faces.length, face);
  else faces.push(face);
  dice.value = faces.join(" ");
  remember(form);
  showPad(form);
  if (faces.length === Number(dice.dataset.dice)) send(form);
}

function showPad(form) {
  const pads = $$(".pad", form);
  const typed = $("[data-dice]", form)?.value.split(/\s+/).filter(Boolean).length;
  pads.forEach((pad, n) => (pad.hidden = n !== typed % pads.length));
}

function openTab(name) {
  body.dataset.open = name;
  for (const tab of $$("[data-tab]")) tab.setAttribute("aria-pressed", tab.dataset.tab === name);
}

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if ("do" in form.dataset) {
    event.preventDefault();
    const instead = document.activeElement?.dataset.enter;
    send(form, instead && !event.submitter?.name ? { name: "do", value: instead } : event.submitter);
  } else if ("upload" in form.dataset) {
    event.preventDefault();
    const file = $("[type=file]", form).files[0];
    const address = `${form.dataset.upload}?name=${encodeURIComponent(file?.name ?? "")}`;
    show(await ask(address, file ?? new Blob([$("textarea", form).value])));
  }
});

document.addEventListener("click", async (event) => {
  const button = event.target.closest("button");
  const data = button?.dataset ?? {};
  if (event.target === sheet || "close" in data) sheet.close();
  else if (event.target.matches(".notice")) notify("");
  else if ("tab" in data) openTab(data.tab);
  else if ("go" in data) location.assign(`${here}/${data.go}`);
  else if ("thing" in data) show(await ask(`${here}/sheet?thing=${encodeURIComponent(data.thing)}`));
  else if ("rule" in data) show(await ask(`${here}/rule?id=${encodeURIComponent(data.rule)}`));
  else if ("face" in data) tapFace(button.form, button.textContent);
  else if ("erase" in data) tapFace(button.form);
  else if ("all" in data) {
    for (const box of $$("[type=checkbox]", button.parentNode)) box.checked = true;
    remember(button.form);
  }
});

let aheadTimer;
document.addEventListener("input", async (event) => {
  const form = event.target.form;
  if ("language" in event.target.dataset) {
    show(await ask("/language", new URLSearchParams({ code: event.target.value })));
  } else if (form?.dataset.question) {
    remember(form);
    showPad(form);
    clearTimeout(aheadTimer);
    aheadTimer = setTimeout(lookAhead, 150, form);
  }
});

async function lookAhead(form) {
  const line = $("[data-ahead]", form);
  if (!line) return;
  const answer = await ask(`${here}/ahead`, new URLSearchParams(new FormData(form)));
  line.textContent = answer.text ?? "";
}

// What was half typed, by question: it outlasts others' steps, and a page that the phone reloads.

const inputsOf = (form) => $$("input:not([type=hidden]), select", form);

function remember(form) {
  const typed = inputsOf(form).map((it) => (it.type === "checkbox" ? it.checked : it.value));
  sessionStorage.setItem(here + form.dataset.question, JSON.stringify(typed));
}

function forget(question, form) {
  sessionStorage.removeItem(here + question);
  // The next question may be its twin, as with one die after another for the same model.
  const now = $("[data-question]");
  if (now === form || now?.dataset.question === question) {
    now.reset();
    showPad(now);
  }
}

function recall() {
  const form = $("[data-question]");
  const typed = form && JSON.parse(sessionStorage.getItem(here + form.dataset.question));
  if (!typed || typed.length !== inputsOf(form).length) return;
  inputsOf(form).forEach((it, n) => (it[it.type === "checkbox" ? "checked" : "value"] = typed[n]));
  showPad(form);
  lookAhead(form);
}

// Following the game

function update(news) {
  if (news.reload) return location.reload();
  const dock = $("#dock");
  const asked = dock?.dataset.question;
  const typing = dock ? inputsOf(dock).indexOf(document.activeElement) : -1;
  // Only a whole new page loses its place, and asking for the place makes the browser lay it out.
  const scrolled = "game" in news.parts ? $("main").scrollTop : 0;
  for (const [id, html] of Object.entries(news.parts)) document.getElementById(id).outerHTML = html;
  if (scrolled) $("main").scrollTop = scrolled;
  revision = stale.dataset.revision = news.revision;
  if (dock && !dock.isConnected) {
    openTab(body.dataset.open);
    recall();
    if (!asked || $("#dock").dataset.question !== asked) settle();
    else inputsOf($("#dock"))[typing]?.focus();
  }
}

function tick() {
  for (const face of $$("[data-seconds]")) {
    face.since ??= performance.now();
    const passed = Math.floor((performance.now() - face.since) / 1000);
    const seconds = Number(face.dataset.seconds) + passed * face.dataset.step;
    const size = Math.abs(seconds);
    const text = `${seconds < 0 ? "-" : ""}${Math.floor(size / 60)}:${String(size % 60).padStart(2, 0)}`;
    if (face.textContent !== text) face.textContent = text;
  }
}

let events;
let silenceTimer;
function listen() {
  events?.close();
  const had = new URLSearchParams({ revision, layout: stale.dataset.layout });
  events = new EventSource(`${here}/events?${had}`);
  events.onmessage = (event) => {
    stale.hidden = true;
    body.dataset.live = "";
    waitAtMost(SILENCE_MS);
    update(JSON.parse(event.data));
  };
  events.onerror = async () => {
    // A browser gives up only when it is refused. If the link was replaced, the page will say so.
    const refused = events.readyState === EventSource.CLOSED;
    lose();
    if (refused && (await fetch(here, { method: "HEAD" }).catch(() => null))?.status === 403) {
      location.reload();
    }
  };
  waitAtMost(ANSWER_MS);
}

function waitAtMost(ms) {
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(lose, ms);
}

function lose() {
  events.close();
  stale.hidden = false;
  delete body.dataset.live;
  clearTimeout(silenceTimer);
  silenceTimer = setTimeout(listen, RETRY_MS);
}

if (stale) {
  openTab("table");
  recall();
  listen();
  setInterval(tick, 250);
  addEventListener("offline", lose);
  addEventListener("online", listen);
  // A phone that slept may hold a connection that is long dead.
  document.addEventListener("visibilitychange", () => document.hidden || listen());
}
