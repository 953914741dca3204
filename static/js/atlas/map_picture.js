// The picture under a map's pins.

import { spot, stage, zoomToFit } from "./stage.js";

// The longer side of the copy that is loaded first, in pixels.
const FIRST_COPY = 1600;

// Null while the page has none.
export let picture = null;

// A pin's `x` and `y` are shares of the picture.
export const spotOf = ({ x, y }) => spot(x * picture.width, y * picture.height);
export const sharesOf = ({ lat, lng }) => ({ x: lng / picture.width, y: -lat / picture.height });
// With a margin, for a pin at the edge.
export const fitted = () => zoomToFit(picture.width, picture.height) - 0.08;

export function drawPicture({ source, width, height } = {}) {
  if (source === picture?.source) return;
  picture?.layers.remove();
  picture = null;
  if (!source) return;
  const bounds = L.latLngBounds(spot(0, 0), spot(width, height));
  const layers = L.layerGroup([L.imageOverlay(source, bounds, { alt: "" })]).addTo(stage);
  picture = { source, width: Number(width), height: Number(height), bounds, layers, isWhole: false };
  stage.invalidateSize();
  limitZoom();
  fit();
}

function limitZoom() {
  if (!picture) return;
  // Leaflet would animate its way into new limits, and then undo the view that is set next.
  Object.assign(stage.options, { minZoom: fitted() - 0.5, maxZoom: Math.max(1, fitted() + 2) });
}

export function fit() {
  stage.setView(picture.bounds.getCenter(), fitted(), { animate: false });
}

// The whole picture may be large, so it is fetched only once the first copy has run out of detail.
function sharpen() {
  const side = picture && Math.max(picture.width, picture.height);
  if (!picture || picture.isWhole || side <= FIRST_COPY || stage.getZoom() <= fitted() + 0.1) return;
  if (side * 2 ** stage.getZoom() * devicePixelRatio <= FIRST_COPY) return;
  picture.isWhole = true;
  picture.layers.addLayer(L.imageOverlay(`${picture.source}?size=full`, picture.bounds, { className: "whole" }));
}

// However far it is dragged, some of the picture stays under the middle of the stage.
function keepInSight() {
  if (!picture) return;
  const { lat, lng } = stage.getCenter();
  const inside = L.latLng(Math.min(0, Math.max(-picture.height, lat)), Math.min(picture.width, Math.max(0, lng)));
  if (stage.project(inside).distanceTo(stage.project([lat, lng])) > 2) stage.panTo(inside);
}

stage.on({ zoomend: sharpen, resize: limitZoom, moveend: keepInSight });
