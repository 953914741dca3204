// A page's one line to the server: an event stream or, behind a proxy that holds that back, long polls.

import { draw, following, question, store } from "./regions.js";

// The server pings a stream at once and then every 5 s, however busy it is. It holds a poll for 20 s.
const FIRST_PING = 1500;
const NEXT_PING = 12000;
const LONGEST_POLL = 40000;
const LONGEST_WAIT = 5000;
const { body } = document;
const banner = document.querySelector("#connection .lost");
let line, timer, noticing;
let polling = false;
let failures = 0;
// The callers of `refresh` who wait for the line's first answer, and those who need a later one.
let served = [];
let waiting = [];

const listed = () => following().join(" ");

function wait(delay, then) {
  clearTimeout(timer);
  timer = setTimeout(then, delay);
}

function close() {
  clearTimeout(timer);
  line?.stop.abort();
  line = null;
}

function lose() {
  close();
  delete body.dataset.connected;
  // One failure may be a blink, or the page being left.
  if (failures > 0 || !navigator.onLine) banner.hidden = false;
  // A proxy may refuse streams outright, so now and then a poll is tried.
  polling = failures % 4 === 2;
  wait(Math.min(250 * 2 ** failures++, LONGEST_WAIT), connect);
}

function connect({ long = false } = {}) {
  close();
  if (document.hidden) return;
  served.push(...waiting.splice(0));
  const query = question();
  if (polling) query.append("poll", long ? "long" : "now");
  line = { stop: new AbortController(), listed: listed(), working: !long };
  (polling ? poll : listen)(`${body.dataset.stream}?${query}`, line.stop.signal);
}

function listen(url, signal) {
  const source = new EventSource(url);
  const fallBack = () => {
    polling = true;
    connect();
  };
  signal.onabort = () => source.close();
  source.addEventListener("ping", () => wait(NEXT_PING, fallBack));
  source.addEventListener("message", ({ data }) => receive(JSON.parse(data)));
  source.addEventListener("error", lose);
  wait(FIRST_PING, fallBack);
}

async function poll(url, signal) {
  const began = Date.now();
  wait(LONGEST_POLL, lose);
  const response = await fetch(url, { signal }).catch(() => null);
  // It was sent on to the sign-in page.
  const message = response?.redirected ? { gone: true } : response?.ok && (await response.json().catch(() => null));
  if (signal.aborted) return;
  if (!message) return lose();
  // A server that can hold nothing open must not be asked without a break.
  const idle = url.endsWith("long") && !Object.keys(message.pieces ?? {}).length;
  wait(idle ? began + 1000 - Date.now() : 0, () => connect({ long: true }));
  receive(message);
}

function receive({ gone, pieces }) {
  if (gone) {
    close();
    return location.reload();
  }
  line.working = false;
  failures = 0;
  banner.hidden = true;
  store(pieces);
  // What was drawn before the person's own change would put the old values back for a moment.
  if (!waiting.length) draw();
  body.dataset.connected = "";
  for (const done of served.splice(0)) done();
  askAgain();
}

// Never while the server works on the last request: it would work on, and a second would only add to its load.
function askAgain() {
  if (line && !line.working && (waiting.length || line.listed !== listed())) connect();
}

function leave() {
  close();
  delete body.dataset.connected;
}

if (body.dataset.stream) {
  const resume = () => line || connect();
  document.addEventListener("live:refresh", ({ detail: done }) => {
    waiting.push(done);
    askAgain();
  });
  document.addEventListener("live:regions", () => {
    clearTimeout(noticing);
    noticing = setTimeout(askAgain, 20);
  });
  // A browser allows six connections to a host, so a tab out of sight gives its own back.
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : resume()));
  document.addEventListener("live:lost", () => line && lose());
  addEventListener("pagehide", leave);
  addEventListener("pageshow", ({ persisted }) => persisted && resume());
  addEventListener("offline", lose);
  addEventListener("online", resume);
  // By then the regions that are in sight are known.
  wait(30, connect);
}
