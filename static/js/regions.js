// Live regions fetch themselves again. Each URL has one request at a time, so replies cannot cross.

import { morphFrom } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, parse } from "./requests.js";

const LONGEST_HEAD_START = 150;
const PAINT = 40;
const queues = new Map();
let writes = 0;

const urlOf = (region) => asViewer(region.dataset.live || location.href.split("#")[0]);
const regions = () => [...document.querySelectorAll("[data-live]")];

// A reply that was asked for before the person's own change would put the old values back for a moment.
export function noteWrite() {
  writes += 1;
}

const pause = (time) => new Promise((resolve) => setTimeout(resolve, time));
const fetchAll = (urls) => Promise.all([...urls].map(enqueue));
let second = null;

// Fetch the regions that follow the event, or with no event all of them. Every screen at the table asks at
// once, so the cheap region that shows a roll goes first. Resolves when it is the turn of the rest.
export function refresh(event) {
  const follows = (region) => !event || (region.dataset.liveOn ?? "changed").split(" ").includes(event);
  const following = regions().filter(follows);
  // The first in the page is the one in view.
  const first = following.find((region) => region.hasAttribute("data-live-first"));
  const shown = first && Promise.race([enqueue(urlOf(first)), pause(LONGEST_HEAD_START)]).then(() => pause(PAINT));
  // A person's own change, and the stream's word of it, share one round.
  second ??= {
    urls: new Set(),
    turn: Promise.resolve(shown).then(() => {
      fetchAll(second.urls);
      second = null;
    }),
  };
  for (const region of following) if (region !== first) second.urls.add(urlOf(region));
  return second.turn;
}

function enqueue(url) {
  const queue = queues.get(url);
  if (queue) return (queue.next ??= queue.running.then(() => enqueue(url)));
  const running = load(url).finally(() => queues.delete(url));
  queues.set(url, { running });
  return running;
}

// A slow request is never given up: the server would work on, and asking again would only add to its load.
// One on a dead connection must be, or its region would wait for good.
let asking = new AbortController();
export function abandonRequests() {
  asking.abort();
  asking = new AbortController();
}

async function load(url) {
  const before = writes;
  let response, html;
  try {
    response = await fetch(url, { headers: { "X-Live": "1" }, signal: asking.signal });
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
