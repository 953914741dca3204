// What a map and a web share: a drawing that Leaflet pans and zooms, with buttons beside it and a card over it.

const NEAR_ENOUGH = 24;
const animated = !matchMedia("(prefers-reduced-motion: reduce)").matches;
const surface = document.getElementById("stage");

export const list = document.getElementById("atlas-list");
export const frame = document.querySelector(".stage-frame");
export const card = document.getElementById("stage-card");
export const stage = L.map(surface, {
  crs: L.CRS.Simple,
  attributionControl: false,
  zoomControl: false,
  zoomSnap: 0,
  minZoom: -10,
  bounceAtZoomLimits: false,
  zoomAnimation: animated,
  inertia: animated,
}).setView([0, 0], 0);

// The list beside it says the same.
stage.getPane("mapPane").setAttribute("aria-hidden", "true");
// Leaflet takes the focus at a tap, which would draw the ring that is meant for a keyboard.
surface.addEventListener("pointerdown", () => surface.classList.add("by-pointer"));
document.addEventListener("keydown", () => surface.classList.remove("by-pointer"));
new ResizeObserver(() => stage.invalidateSize()).observe(surface);

// From the top left, as in a picture. Leaflet counts upwards.
export const spot = (x, y) => L.latLng(-y, x);

export function mark(at, html, options = {}) {
  const icon = L.divIcon({ html, className: "mark", iconSize: [0, 0] });
  return L.marker(at, { icon, interactive: false, keyboard: false, ...options }).addTo(stage);
}

export function zoomToFit(width, height) {
  const room = stage.getSize();
  return Math.log2(Math.min(Math.max(room.x, 1) / width, Math.max(room.y, 1) / height));
}

// Of things that have a `marker`: the one that was hit, or else the nearest, as a finger is wider than a dot.
export function tapped(things, { originalEvent, containerPoint }) {
  const hit = things.find(({ marker }) => marker.getElement().contains(originalEvent.target));
  const away = ({ marker }) => stage.latLngToContainerPoint(marker.getLatLng()).distanceTo(containerPoint);
  return hit ?? things.filter((thing) => away(thing) <= NEAR_ENOUGH).sort((a, b) => away(a) - away(b))[0];
}

// Pans only if the card or an edge is in the way.
export function keepClear(at) {
  const margin = 48;
  const { width, height } = card.getBoundingClientRect();
  const isBeside = width < stage.getSize().x / 2;
  stage.panInside(at, {
    paddingTopLeft: [margin + (isBeside ? width : 0), margin],
    paddingBottomRight: [margin, margin + (isBeside ? 0 : height)],
    animate: animated,
  });
}

export function bringIntoView() {
  surface.scrollIntoView({ block: "nearest" });
}

// `actions` has a function for each `data-stage` button besides the zoom's. Escape is `close`.
export function listen(actions) {
  const all = { in: () => stage.zoomIn(), out: () => stage.zoomOut(), ...actions };
  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-stage]");
    if (button) all[button.dataset.stage](button);
  });
  // A sheet of paper is not laid out until it is too late to draw, so the stage takes a size that fits on any.
  for (const event of ["beforeprint", "afterprint"]) {
    window.addEventListener(event, () => {
      frame.classList.toggle("on-paper", event === "beforeprint");
      stage.invalidateSize();
      if (frame.offsetParent) all.fit();
    });
  }
  document.addEventListener("keydown", ({ key, target }) => {
    if (key === "Escape" && !target.closest("dialog")) all.close();
    else if (key === "0" && target === surface) all.fit();
  });
}
