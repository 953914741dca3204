// Draws a map from its list of pins, which the server keeps up to date.

import { element } from "../notices.js";
import { awaken, fetchFragment } from "../wiki/loading.js";
import { Room, boxAround } from "./labels.js";
import { drawPicture, fit, fitted, picture, spotOf } from "./map_picture.js";
import { beginPlacing, drop, moveForm, newPinForm, place, placing, stopPlacing } from "./placing.js";
import { bringIntoView, card, frame, keepClear, list, listen, mark, stage, tapped } from "./stage.js";

// A pin's head, in pixels.
const HEAD = 30;
const pins = new Map();
let chosen = null;
// The pin that was just placed, until the list has it.
let awaited = null;

const rowOf = (id) => list.querySelector(`[data-pin="${id}"]`);
const drawingOf = (row) => row && picture.source + row.innerHTML + JSON.stringify(row.dataset);
// As search does, so that "elodie" finds Élodie.
const folded = (text) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

function draw() {
  drawPicture(list.querySelector("[data-source]")?.dataset);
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
  if (pins.has(awaited)) choose(awaited);
  narrow();
}

function newPin(id, row) {
  const label = element("span", { class: "pin-label", dir: "auto" }, row.querySelector("bdi").textContent);
  const body = element("div", { class: "pin" }, row.querySelector(".pin-head").cloneNode(true), label);
  const rank = ["here", "visited", ""].indexOf(row.dataset.party);
  // At the picture's side, a label reaches inwards.
  const lean = row.dataset.x < 0.1 ? 1 : row.dataset.x > 0.9 ? -1 : 0;
  const at = spotOf(row.dataset);
  const marker = mark(at, body, { interactive: Boolean(moveForm) });
  marker.on("dragend", () => drop(marker.getLatLng()) || putBack());
  return { id, body, label, rank, lean, at, marker, drawn: drawingOf(row) };
}

// After a drag that came to nothing.
function putBack() {
  for (const { marker, at } of pins.values()) marker.setLatLng(at);
}

// Only the pins whose names hold what is typed stay in the list, and keep their labels.
function narrow() {
  const typed = folded(document.getElementById("find-a-pin")?.value ?? "");
  for (const row of list.querySelectorAll("[data-pin]")) {
    row.hidden = !folded(row.querySelector("bdi").textContent).includes(typed);
    if (picture) pins.get(row.dataset.pin).isWanted = !row.hidden;
  }
  arrange();
}

// A pin that has no room is a dot, until the map is zoomed in on it.
function arrange() {
  const [room, heads] = [new Room(), new Room()];
  for (const pin of pins.values()) {
    pin.point = stage.project(pin.at);
    heads.hold(boxAround(pin.point, HEAD, HEAD));
  }
  for (const pin of [...pins.values()].sort((a, b) => a.rank - b.rank || a.id - b.id)) {
    const [{ x, y }, [width, height]] = [pin.point, pin.size];
    const shift = (pin.lean * Math.max(width - HEAD, 0)) / 2;
    const head = boxAround(pin.point, HEAD, HEAD);
    const labelOn = (side) => boxAround({ x: x + shift, y: y + (side * (HEAD + height)) / 2 + side }, width, height);
    // Below its head, unless it would cover another pin only there.
    const sides = !heads.isFree(labelOn(1)) && heads.isFree(labelOn(-1)) ? [-1, 1] : [1, -1];
    const side = pin.isWanted && room.isFree(head) && sides[room.takeOneOf(sides.map(labelOn))];
    if (side) room.hold(head);
    pin.label.style.marginLeft = `${shift}px`;
    pin.body.classList.toggle("crowded", !side && pin.id !== chosen);
    pin.body.classList.toggle("above", side === -1);
    pin.body.classList.toggle("chosen", pin.id === chosen);
    // Only the chosen one, or a finger that meant to move the map would move a pin.
    pin.marker.dragging?.[pin.id === chosen ? "enable" : "disable"]();
  }
}

async function choose(id, { focus = false } = {}) {
  const before = chosen;
  [chosen, awaited] = [id, null];
  history.replaceState(history.state, "", id ? `#at-${id}` : location.pathname + location.search);
  if (id) moveForm?.setAttribute("action", rowOf(id).dataset.move);
  arrange();
  const url = id && rowOf(id).dataset.card;
  const contents = url && (await fetchFragment(url));
  if (chosen !== id) return;
  if (!contents && card.contains(document.activeElement)) {
    (rowOf(before)?.querySelector("button") ?? stage.getContainer()).focus({ preventScroll: true });
  }
  card.replaceChildren(contents ? element("div", { id: `pin-card-${id}`, "data-live": url }, contents) : "");
  awaken(card);
  if (!contents) return;
  keepClear(pins.get(id).at);
  if (focus) card.focus({ preventScroll: true });
}

function goTo(id, options) {
  if (!pins.has(id)) return;
  stage.setView(pins.get(id).at, Math.max(stage.getZoom(), fitted() + 1), { animate: false });
  bringIntoView();
  choose(id, options);
}

function askForASpot(form) {
  choose(null);
  beginPlacing(form);
}

listen({
  fit,
  close: () => (placing ? stopPlacing() : chosen && choose(null)),
  find(button) {
    stopPlacing();
    goTo(button.closest("[data-pin]").dataset.pin, { focus: true });
  },
  add: () => askForASpot(newPinForm),
  move() {
    stage.panTo(pins.get(chosen).at, { animate: false });
    askForASpot(moveForm);
  },
  place: () => place(stage.getCenter()),
});
stage.on("click", (event) => (placing ? place(event.latlng) : choose(tapped([...pins.values()], event)?.id ?? null)));
stage.on("zoomend", arrange);
frame.addEventListener("form:refused", putBack);
newPinForm?.addEventListener("form:done", ({ detail: pin }) => {
  awaited = String(pin.id);
  draw();
});
// An update can take away the button that was just pressed.
card.addEventListener("morphing", () => {
  if (!card.contains(document.activeElement)) return;
  const keepFocus = () => card.contains(document.activeElement) || card.focus({ preventScroll: true });
  card.addEventListener("morphed", keepFocus, { once: true });
});
list.addEventListener("input", narrow);
list.addEventListener("morphed", draw);
draw();
goTo(location.hash.replace("#at-", ""));
frame.dataset.drawn = "";
