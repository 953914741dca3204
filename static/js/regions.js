// Live regions, and the latest piece that the server has sent for each.

import { morphFrom } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, parse } from "./requests.js";

// After an htmx reply, a piece that was drawn before it may still be on its way.
const QUIET = 300;
const pieces = new Map();
const undrawn = new Set();
const busyUntil = new Map();
const inSight = new WeakSet();
let later;

const regions = () => [...document.querySelectorAll("[data-live]")];
const frameOf = (region) => region.closest("[data-live-in-sight]");
// An empty one may be out of sight only because it is empty.
const isFollowed = (region) => !frameOf(region) || inSight.has(frameOf(region)) || !region.firstElementChild;
const tell = (event, detail) => document.body.dispatchEvent(new CustomEvent(event, { bubbles: true, detail }));

function urlOf(region) {
  const { pathname, search } = new URL(asViewer(region.dataset.live || location.href));
  return pathname + search;
}

export const following = () => [...new Set(regions().filter(isFollowed).map(urlOf))];

// What a request for news says: each piece, and which drawing of it is here.
export function question() {
  const urls = following();
  for (const url of pieces.keys()) if (!urls.includes(url)) pieces.delete(url);
  const query = new URLSearchParams();
  for (const url of urls) {
    query.append("piece", url);
    query.append("digest", pieces.get(url)?.digest ?? "");
  }
  for (const region of regions().filter(frameOf).filter(isFollowed)) query.append("patient", urlOf(region));
  return query;
}

export function store(news) {
  for (const [url, piece] of Object.entries(news)) {
    pieces.set(url, piece);
    undrawn.add(url);
  }
}

export function draw() {
  let changed = false;
  for (const [url, { html }] of pieces) {
    if (!undrawn.has(url)) continue;
    const mine = regions().filter((region) => urlOf(region) === url);
    const isAsking = mine.some((region) => region.matches(".htmx-request") || region.querySelector(".htmx-request"));
    if (isAsking || busyUntil.get(url) > Date.now()) {
      clearTimeout(later);
      later = setTimeout(draw, QUIET / 3);
      continue;
    }
    undrawn.delete(url);
    changed = true;
    const reply = parse(html ?? "");
    for (const region of mine) {
      if (html === null && !region.dataset.live) pageHasGone();
      else if (!mine.some((outer) => outer !== region && outer.contains(region))) morphFrom(region, reply);
    }
  }
  if (changed) tell("live:changed");
}

let told = false;
function pageHasGone() {
  if (!told) toast("This page is no longer available. Reload to go on.", { bad: true, sticky: true });
  told = true;
}

// Ask the server now, and draw every region again. It is for after a write, which may be no part of the history.
let loading = Promise.resolve();
export function refresh() {
  for (const url of pieces.keys()) undrawn.add(url);
  if (document.body.dataset.stream) return new Promise((done) => tell("live:refresh", done));
  return (loading = loading.then(loadPage, loadPage));
}

// A page outside any campaign has no stream.
async function loadPage() {
  const [url] = following();
  const response = url && (await fetch(url).catch(() => null));
  if (!response || response.status >= 500) return;
  store({ [url]: { html: response.ok && !response.redirected ? await response.text() : null } });
  draw();
}

const sightings = new IntersectionObserver(
  (changes) => {
    for (const { target, isIntersecting } of changes) inSight[isIntersecting ? "add" : "delete"](target);
    tell("live:regions");
  },
  { rootMargin: "200px" },
);

function findRegions() {
  for (const frame of document.querySelectorAll("[data-live-in-sight]")) sightings.observe(frame);
  tell("live:regions");
}

document.addEventListener("htmx:beforeSwap", ({ target }) => {
  const region = target.closest("[data-live]");
  if (region) busyUntil.set(urlOf(region), Date.now() + QUIET);
});
for (const event of ["htmx:load", "morphed"]) document.addEventListener(event, findRegions);
findRegions();
