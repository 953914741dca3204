// Keeps the tab's title in step with what waits for this member, and tells the server what they have read.

import { morphFrom } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, csrf, parse, viewingAs } from "./requests.js";

// A tab that is out of sight has no stream, and that is just when its title matters.
const LOOK_EVERY = 30000;
const WATCHED = "[data-read], [data-read-in-order] .entry";
const region = document.getElementById("for-me");
const all = (selector) => [...document.querySelectorAll(selector)];
const seqOf = (entry) => Number(entry.id.slice("entry-".length));
const inView = new Set();
const seen = new Set();
const sent = {};

function mark(name, seq) {
  if (viewingAs || !(seq > (sent[name] ?? 0))) return;
  sent[name] = seq;
  const body = new URLSearchParams({ [name]: seq });
  fetch(region.dataset.mark, { method: "POST", headers: csrf(), body, keepalive: true }).catch(() => delete sent[name]);
}

const unread = () => region.dataset.unread.split(" ").filter(Boolean).map(Number);

function markSeen() {
  if (document.hidden) return;
  for (const node of inView) {
    if (node.dataset.read) mark(node.dataset.read, Number(node.dataset.readTo));
    else seen.add(seqOf(node));
  }
  // Only the Posts page shows them all in order. Elsewhere, the mark stops at the first that was not seen.
  if (document.querySelector("[data-read-in-order]")) return mark("posts", Math.max(...seen));
  const posts = unread();
  const missed = posts.findIndex((seq) => !seen.has(seq));
  mark("posts", posts[(missed < 0 ? posts.length : missed) - 1]);
}

const sightings = new IntersectionObserver((changes) => {
  for (const { target, isIntersecting } of changes) inView[isIntersecting ? "add" : "delete"](target);
  markSeen();
});

if (region) {
  const plain = document.title.slice(region.dataset.title.replace(/\s+/g, " ").length);
  const calls = new Set(all("[data-call]").map((call) => call.dataset.call));
  const latest = () => Math.max(0, ...all("[data-at-the-table] [id^=entry-]").map(seqOf));
  const arrivedAt = latest();
  const update = () => {
    document.title = region.dataset.title + plain;
    for (const call of all("[data-call]").filter((each) => !calls.has(each.dataset.call))) {
      calls.add(call.dataset.call);
      toast(call.textContent.trim().replace(/\s+/g, " "));
    }
    for (const node of all([...unread().map((seq) => `#entry-${seq}`), WATCHED].join())) sightings.observe(node);
    markSeen();
  };
  update();
  document.addEventListener("morphed", update);
  // Whoever has watched the game go on was there, so Home need not tell them of it.
  const leave = () => {
    if (latest() <= arrivedAt) return;
    mark("news", latest());
    if (!unread().length) mark("posts", latest());
  };
  addEventListener("pagehide", leave);
  document.addEventListener("visibilitychange", () => (document.hidden ? leave() : markSeen()));
  setInterval(async () => {
    const reply = document.hidden && (await fetch(asViewer(region.dataset.live)).catch(() => null));
    if (reply?.ok && !reply.redirected) morphFrom(region, parse(await reply.text()));
  }, LOOK_EVERY);
}
