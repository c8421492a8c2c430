// Keeps the page up with the game. The server sends each part that has changed, as HTML.
"use strict";

// The server is heard from every four seconds. A dead connection gives no other sign.
const PATIENCE = 10000;
const RETRY = 1000;
const LOST = "The connection is lost, so this may be out of date. Trying again…";
const ENDED = "This link no longer works. Ask your GM for the new one.";

const received = {};
let source, timer;

function say(words) {
  const notice = document.getElementById("connection");
  if (notice.textContent !== words) notice.textContent = words;
  document.body.classList.toggle("lost", Boolean(words));
}

function after(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function hangUp() {
  clearTimeout(timer);
  if (source) source.close();
}

function connect() {
  hangUp();
  // A browser has six connections for all its tabs, so one that is out of sight gives up its own.
  if (document.hidden) return;
  source = new EventSource("events");
  source.onmessage = (event) => {
    heard();
    show(JSON.parse(event.data));
  };
  source.addEventListener("beat", heard);
  source.addEventListener("ended", () => retry(ENDED));
  source.onerror = () =>
    fetch("icon.svg").then((answer) => retry(answer.status === 404 ? ENDED : LOST), () => retry(LOST));
  after(PATIENCE, () => retry(LOST));
}

function heard() {
  say("");
  after(PATIENCE, () => retry(LOST));
}

function retry(words) {
  hangUp();
  say(words);
  after(words === ENDED ? PATIENCE : RETRY, connect);
}

function show(parts) {
  // A character's file was broken when the page was loaded, and is mended.
  if (Object.keys(parts).some((id) => !document.getElementById(id))) return location.reload();
  for (const [id, html] of Object.entries(parts)) {
    if (received[id] === html) continue;
    const news = id in received;
    received[id] = html;
    replace(document.getElementById(id), html);
    if (id === "order") keepTheTurnInSight();
    if (id === "turn" && news && document.querySelector(".mine") && navigator.vibrate) navigator.vibrate(200);
  }
}

// What the player has opened stays open, and keeps the focus.
function replace(part, html) {
  const before = [...part.querySelectorAll("details")].map((each) => [
    each.id,
    each.open,
    each.contains(document.activeElement),
  ]);
  part.innerHTML = html;
  for (const [id, open, focused] of before) {
    const details = document.getElementById(id);
    if (details) details.open = open;
    if (details && focused) details.firstElementChild.focus({ preventScroll: true });
  }
}

function keepTheTurnInSight() {
  const order = document.getElementById("order");
  const acting = order.querySelector("[aria-current]");
  if (acting) order.scrollTop = acting.offsetTop - order.clientHeight / 2;
}

function closeWhy(event) {
  for (const why of document.querySelectorAll("details[name=why][open]")) {
    if (event.key === "Escape" || (!event.key && !why.firstElementChild.contains(event.target))) why.open = false;
  }
}

document.addEventListener("click", closeWhy);
document.addEventListener("keydown", closeWhy);
document.addEventListener("visibilitychange", connect);
window.addEventListener("online", connect);
window.addEventListener("offline", () => retry(LOST));
connect();
