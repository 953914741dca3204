// One event stream a page. It is a doorbell: it says that something changed, and never what.

import { abandonRequests, refresh } from "./regions.js";

const SILENCE = 40000;
const LONGEST_WAIT = 5000;
const url = document.body.dataset.stream;
const banner = document.querySelector("#connection .lost");
let source, timer;
let failures = 0;
let behind = false;

async function ring(event) {
  await refresh(event);
  document.body.dispatchEvent(new Event(`live:${event ?? "changed"}`, { bubbles: true }));
}

function wait(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function close() {
  clearTimeout(timer);
  source?.close();
  source = null;
  behind = true;
  delete document.body.dataset.connected;
}

function lose() {
  close();
  // One failure may be a blink, or the page being left.
  if (failures > 0 || !navigator.onLine) banner.hidden = false;
  if (!document.hidden) wait(Math.min(250 * 2 ** failures++, LONGEST_WAIT), connect);
}

// Even a busy server sends its pings, so silence means that the connection is dead.
function giveUp() {
  abandonRequests();
  lose();
}

function connect() {
  if (source || document.hidden) return;
  source = new EventSource(url);
  const on = (event, react) =>
    source.addEventListener(event, () => {
      wait(SILENCE, giveUp);
      react?.();
    });
  on("open", () => {
    banner.hidden = true;
    document.body.dataset.connected = "";
    if (behind) ring();
    behind = false;
  });
  on("ping", () => (failures = 0));
  on("changed", () => ring("changed"));
  on("drafted", () => ring("drafted"));
  on("gone", () => {
    close();
    location.reload();
  });
  on("error", lose);
  wait(SILENCE, giveUp);
}

if (url) {
  // A browser allows six connections to a host, so a tab out of sight gives its own back.
  document.addEventListener("visibilitychange", () => (document.hidden ? close() : connect()));
  document.addEventListener("live:lost", () => source && lose());
  addEventListener("pagehide", close);
  addEventListener("pageshow", connect);
  addEventListener("offline", giveUp);
  addEventListener("online", connect);
  connect();
}
