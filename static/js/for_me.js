// Keeps the tab's title in step with what waits for this member.

import { morphFrom } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, csrf, parse, viewingAs } from "./requests.js";

// A tab that is out of sight has no stream, and that is just when its title matters.
const LOOK_EVERY = 30000;
const region = document.getElementById("for-me");
const all = (selector) => [...document.querySelectorAll(selector)];
const sent = {};

export const seqOf = (entry) => Number(entry.id.slice("entry-".length));
export const unread = () => region.dataset.unread.split(" ").filter(Boolean).map(Number);

export function mark(name, seq) {
  if (viewingAs || !(seq > (sent[name] ?? 0))) return;
  sent[name] = seq;
  const body = new URLSearchParams({ [name]: seq });
  fetch(region.dataset.mark, { method: "POST", headers: csrf(), body, keepalive: true }).catch(() => delete sent[name]);
}

if (region) {
  const plain = document.title.slice(region.dataset.title.replace(/\s+/g, " ").length);
  const calls = new Set(all("[data-call]").map((call) => call.id));
  const update = () => {
    document.title = region.dataset.title + plain;
    for (const call of all("[data-call]").filter(({ id }) => !calls.has(id))) {
      calls.add(call.id);
      toast(call.textContent.trim().replace(/\s+/g, " "));
    }
    if (unread().length || document.querySelector("[data-read], [data-read-in-order]")) {
      import("./reading.js").then(({ watch }) => watch());
    }
  };
  update();
  document.addEventListener("morphed", update);

  // Whoever has watched the game go on was there, so none of it is news to them.
  const latest = () => Math.max(0, ...all("[data-at-the-table] [id^=entry-]").map(seqOf));
  const arrivedAt = latest();
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden || latest() <= arrivedAt) return;
    mark("news", latest());
    if (!unread().length) mark("posts", latest());
  });

  setInterval(async () => {
    const reply = document.hidden && (await fetch(asViewer(region.dataset.live)).catch(() => null));
    if (reply?.ok && !reply.redirected) morphFrom(region, parse(await reply.text()));
  }, LOOK_EVERY);
}
