// The history page: only the stretches in sight are live, and the entry being read stays where it is.

import { refresh } from "./regions.js";

const watched = new WeakSet();
const watcher = new IntersectionObserver(
  (sightings) => {
    for (const { target, isIntersecting } of sightings) {
      if (isIntersecting) target.dataset.live = target.dataset.stretch;
      else delete target.dataset.live;
    }
    // A stretch may have missed a change while it was out of sight.
    if (sightings.some(({ isIntersecting }) => isIntersecting)) refresh();
  },
  { rootMargin: "200px" },
);

function watch() {
  for (const stretch of document.querySelectorAll("[data-stretch]")) {
    if (!watched.has(stretch)) watcher.observe(stretch);
    watched.add(stretch);
  }
}

let place;
document.addEventListener("morphing", () => {
  const entries = [...document.querySelectorAll("[data-live] .entry")];
  const scrolled = document.getElementById("results").getBoundingClientRect().top < 0;
  const entry = entries.find((node) => scrolled && node.getBoundingClientRect().bottom > 0);
  place = entry && { entry, top: entry.getBoundingClientRect().top };
});
document.addEventListener("morphed", () => {
  if (place?.entry.isConnected) scrollBy(0, place.entry.getBoundingClientRect().top - place.top);
});

// The address follows the filters, so that a view can be reloaded or shared.
document.addEventListener("htmx:afterRequest", ({ detail }) => {
  if (detail.successful && detail.elt.matches("form")) history.replaceState(null, "", detail.xhr.responseURL);
});
document.addEventListener("htmx:load", watch);
watch();
