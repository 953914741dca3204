// The history page: the entry being read stays where it is.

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
