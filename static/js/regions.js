// Live regions fetch themselves again. Each URL has one request at a time, so replies cannot cross.

import { morphFrom } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, parse } from "./requests.js";

const PATIENCE = 15000;
const HEAD_START = 80;
const queues = new Map();
let writes = 0;

const urlOf = (region) => asViewer(region.dataset.live || location.href.split("#")[0]);
const regions = () => [...document.querySelectorAll("[data-live]")];

// A reply that was asked for before the person's own change would put the old values back for a moment.
export function noteWrite() {
  writes += 1;
}

// Resolves when every region that follows the event is up to date. With no event, all of them are fetched.
export async function refresh(event) {
  const follows = (region) => !event || (region.dataset.liveOn ?? "changed").split(" ").includes(event);
  const following = regions().filter(follows);
  const first = following.filter((region) => event && region.hasAttribute("data-live-first"));
  const rest = following.filter((region) => !first.includes(region));
  const fetchAll = (some) => Promise.all([...new Set(some.map(urlOf))].map(enqueue));
  // Every screen at the table asks at once. The cheap request that shows the roll must not queue behind pages.
  const lead = fetchAll(first);
  await Promise.race([lead, new Promise((resolve) => setTimeout(resolve, HEAD_START))]);
  await Promise.all([lead, fetchAll(rest)]);
}

function enqueue(url) {
  const queue = queues.get(url);
  if (queue) return (queue.next ??= queue.running.then(() => enqueue(url)));
  const running = load(url).finally(() => queues.delete(url));
  queues.set(url, { running });
  return running;
}

async function load(url) {
  const before = writes;
  let response, html;
  try {
    response = await fetch(url, { headers: { "X-Live": "1" }, signal: AbortSignal.timeout?.(PATIENCE) });
    html = await response.text();
  } catch {
    response = null;
  }
  if (!response || response.status >= 500) return document.dispatchEvent(new Event("live:lost"));
  const mine = regions().filter((region) => urlOf(region) === url);
  if (response.redirected || !response.ok) {
    if (mine.some((region) => !region.dataset.live)) pageHasGone();
    return;
  }
  if (writes !== before) return;
  const reply = parse(html);
  const known = new Set(regions().map(urlOf));
  for (const region of mine) {
    if (!mine.some((outer) => outer !== region && outer.contains(region))) morphFrom(region, reply);
  }
  for (const arrived of regions().map(urlOf)) if (!known.has(arrived)) enqueue(arrived);
}

let told = false;
function pageHasGone() {
  if (!told) toast("This page is no longer available. Reload to go on.", { bad: true, sticky: true });
  told = true;
}
