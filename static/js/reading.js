// Moves the member's read marks past what has been on the screen. It is loaded once there is something to read.

import { mark, seqOf, unread } from "./for_me.js";

const inView = new Set();
const seen = new Set();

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
document.addEventListener("visibilitychange", markSeen);

export function watch() {
  const wanted = ["[data-read]", "[data-read-in-order] .entry", ...unread().map((seq) => `#entry-${seq}`)];
  for (const node of document.querySelectorAll(wanted.join())) sightings.observe(node);
  markSeen();
}
