// Draws a map from its list of pins, which the server keeps up to date.

import { announce, element } from "../notices.js";
import { awaken, fetchFragment } from "../wiki/loading.js";
import { Room, boxAround } from "./labels.js";
import { bringIntoView, card, keepClear, listen, mark, spot, stage, tapped, zoomToFit } from "./stage.js";

// In pixels: a pin's head, and the longer side of the copy of a picture that is loaded first.
const HEAD = 30;
const FIRST_COPY = 1600;
const list = document.getElementById("atlas-list");
const frame = document.querySelector(".stage-frame");
const pins = new Map();
let picture = null;
let chosen = null;
// While the GM chooses a spot: the form that is to get it.
let placing = null;

const spotOf = ({ x, y }) => spot(x * picture.width, y * picture.height);
// With a margin, for a pin at the edge.
const fitted = () => zoomToFit(picture.width, picture.height) - 0.08;

function drawPicture() {
  const { source, width, height } = list.querySelector("[data-source]")?.dataset ?? {};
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

function fit() {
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

function drawPins() {
  const rows = new Map([...list.querySelectorAll("[data-pin]")].map((row) => [row.dataset.pin, row]));
  for (const [id, pin] of pins) {
    if (picture && pin.drawn === drawingOf(rows.get(id))) continue;
    pin.marker.remove();
    pins.delete(id);
  }
  for (const [id, row] of picture ? rows : []) if (!pins.has(id)) pins.set(id, newPin(id, row));
  // Measured all at once, as each measure after a change lays the page out again.
  for (const pin of pins.values()) pin.size ??= [pin.label.offsetWidth, pin.label.offsetHeight];
  if (chosen && !pins.has(chosen)) choose(null);
  arrange();
}

const drawingOf = (row) => row && picture.source + row.outerHTML;

function newPin(id, row) {
  const label = element("span", { class: "pin-label", dir: "auto" }, row.querySelector("bdi").textContent);
  const body = element("div", { class: "pin" }, row.querySelector(".pin-head").cloneNode(true), label);
  const rank = ["here", "visited", ""].indexOf(row.dataset.party);
  // At the picture's side, a label reaches inwards.
  const lean = row.dataset.x < 0.1 ? 1 : row.dataset.x > 0.9 ? -1 : 0;
  return { id, body, label, rank, lean, drawn: drawingOf(row), marker: mark(spotOf(row.dataset), body) };
}

// A pin that has no room is a dot, until the map is zoomed in on it.
function arrange() {
  const room = new Room();
  for (const pin of [...pins.values()].sort((a, b) => a.rank - b.rank || a.id - b.id)) {
    const { x, y } = stage.project(pin.marker.getLatLng());
    const [width, height] = pin.size;
    const shift = (pin.lean * Math.max(width - HEAD, 0)) / 2;
    const head = boxAround({ x, y }, HEAD, HEAD);
    const places = [1, -1].map((side) =>
      boxAround({ x: x + shift, y: y + (side * (HEAD + height)) / 2 + side }, width, height),
    );
    const place = room.isFree(head) ? room.takeOneOf(places) : -1;
    if (place >= 0) room.hold(head);
    pin.label.style.marginLeft = `${shift}px`;
    pin.body.classList.toggle("crowded", place < 0 && pin.id !== chosen);
    pin.body.classList.toggle("above", place === 1);
    pin.body.classList.toggle("chosen", pin.id === chosen);
  }
}

async function choose(id, { focus = false } = {}) {
  const before = chosen;
  chosen = id;
  history.replaceState(history.state, "", id ? `#at-${id}` : location.pathname + location.search);
  arrange();
  const url = id && list.querySelector(`[data-pin="${id}"]`).dataset.card;
  const contents = url && (await fetchFragment(url));
  if (chosen !== id) return;
  if (!contents && card.contains(document.activeElement)) {
    (list.querySelector(`[data-pin="${before}"] button`) ?? stage.getContainer()).focus({ preventScroll: true });
  }
  card.replaceChildren(contents ? element("div", { id: `pin-card-${id}`, "data-live": url }, contents) : "");
  awaken(card);
  if (!contents) return;
  keepClear(pins.get(id).marker.getLatLng());
  if (focus) card.focus({ preventScroll: true });
}

function goTo(id, options) {
  if (!pins.has(id)) return;
  stage.setView(pins.get(id).marker.getLatLng(), Math.max(stage.getZoom(), fitted() + 1), { animate: false });
  bringIntoView();
  choose(id, options);
}

function beginPlacing(form) {
  choose(null);
  placing = form;
  frame.classList.add("placing");
  bringIntoView();
  stage.getContainer().focus({ preventScroll: true });
  announce("Move the map with the arrow keys, and press Enter to put the pin in the middle.");
}

function stopPlacing() {
  placing = null;
  frame.classList.remove("placing");
}

function place({ lat, lng }) {
  const form = placing;
  const shares = { x: lng / picture.width, y: -lat / picture.height };
  const isOff = Object.values(shares).some((share) => share < 0 || share > 1);
  document.getElementById("off-the-picture").hidden = !isOff;
  if (isOff) return;
  for (const [name, share] of Object.entries(shares)) form.elements[name].value = share.toFixed(5);
  stopPlacing();
  if (form.closest("dialog")) form.closest("dialog").showModal();
  else form.requestSubmit();
}

function move({ dataset }) {
  const form = document.getElementById("move-pin");
  form.setAttribute("action", dataset.action);
  stage.panTo(pins.get(chosen).marker.getLatLng(), { animate: false });
  beginPlacing(form);
}

function draw() {
  drawPicture();
  drawPins();
}

listen({
  fit,
  move,
  close: () => (placing ? stopPlacing() : chosen && choose(null)),
  find: (button) => goTo(button.closest("[data-pin]").dataset.pin, { focus: true }),
  add: () => beginPlacing(document.getElementById("new-pin")),
  place: () => place(stage.getCenter()),
});
stage.on("click", (event) => (placing ? place(event.latlng) : choose(tapped([...pins.values()], event)?.id ?? null)));
stage.on("keydown", ({ originalEvent }) => {
  if (originalEvent.key !== "Enter" || !placing) return;
  // Or the same press would send the form that it opens.
  originalEvent.preventDefault();
  place(stage.getCenter());
});
stage.on({ zoomend: arrange, resize: limitZoom, moveend: keepInSight }).on("zoomend", sharpen);
// A hidden field keeps its value through a reset.
document.getElementById("new-pin")?.addEventListener("reset", ({ target }) => (target.elements.note.value = ""));
list.addEventListener("morphed", draw);
draw();
goTo(location.hash.replace("#at-", ""));
frame.dataset.drawn = "";
