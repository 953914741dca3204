// Draws the web from its list, which the server keeps up to date.

import { element } from "../notices.js";
import { Room, boxAround } from "./labels.js";
import { bringIntoView, card, frame, keepClear, list, listen, mark, spot, stage, tapped, zoomToFit } from "./stage.js";
import { layOut } from "./web_layout.js";

const PORTRAIT = 48;
// A web opens no smaller than this, so that each name has room. The rest of it is a drag away.
const READABLE = Math.log2(0.72);
// In a dense web a longer tie has its name near one end, where it cannot be taken for another's.
const LONG = 240;
// With more lines than this, they are drawn faintly.
const DENSE = 40;
const drawing = L.layerGroup().addTo(stage);
let nodes = new Map();
let pairs = [];
let chosen = null;
let drawn = null;

const at = ({ x, y }) => spot(x, y);

function readNodes() {
  const entries = [...list.querySelectorAll("[data-node]")].map((row) => {
    const { node: key, steps } = row.dataset;
    const [before, name] = [nodes.get(key), row.querySelector("bdi").textContent];
    return [key, { key, name, row, steps: Number(steps), ties: 0, ...(before && { x: before.x, y: before.y }) }];
  });
  return new Map(entries);
}

// All the ties between two nodes share a line.
function readPairs() {
  const found = new Map();
  for (const tie of list.querySelectorAll("[data-target]")) {
    const [source, target] = [tie.closest("[data-node]").dataset.node, tie.dataset.target].map((key) => nodes.get(key));
    const key = [source.key, target.key].sort().join();
    if (!found.has(key)) found.set(key, { ends: [source, target], ties: [] });
    found.get(key).ties.push({ source, target, name: tie.dataset.name, kind: tie.dataset.kind });
    source.ties++;
    target.ties++;
  }
  return [...found.values()];
}

function drawNode(node) {
  node.label = element("span", { class: "knot-name", dir: "auto" }, node.name);
  const portrait = node.row.querySelector(".knot-portrait").cloneNode(true);
  node.body = element("div", { class: `knot steps-${node.steps}` }, portrait, node.label);
  node.marker = mark(at(node), node.body, { zIndexOffset: 10000 }).addTo(drawing);
}

function drawPair(pair) {
  pair.line = L.polyline(pair.ends.map(at), { className: `strand is-${pair.ties[0].kind}`, interactive: false });
  pair.line.addTo(drawing);
  const names = pair.ties.map(({ source, target, name, kind }) => {
    const arrow = element("i", {}, "→");
    arrow.style.rotate = `${Math.atan2(target.y - source.y, target.x - source.x)}rad`;
    return element("span", { class: `is-${kind}` }, element("bdi", {}, name), arrow);
  });
  pair.label = element("div", { class: "strand-name" }, ...names);
  pair.marker = mark(at(pair.ends[0]), pair.label).addTo(drawing);
}

function draw() {
  if (list.innerHTML === drawn) return;
  drawn = list.innerHTML;
  const isFirst = !nodes.size;
  drawing.clearLayers();
  stage.invalidateSize();
  nodes = readNodes();
  pairs = readPairs();
  layOut([...nodes.values()], pairs, stage.getSize().x / stage.getSize().y || 1);
  frame.classList.toggle("dense", pairs.length > DENSE);
  if (isFirst && nodes.size) fit(READABLE);
  pairs.forEach(drawPair);
  nodes.forEach(drawNode);
  // Measured all at once, as each measure after a change lays the page out again.
  for (const each of [...nodes.values(), ...pairs]) each.size = [each.label.offsetWidth, each.label.offsetHeight];
  choose(nodes.has(chosen) ? chosen : null);
}

function fit(smallest = -Infinity) {
  const bounds = L.latLngBounds([...nodes.values()].map(at));
  const [width, height] = [bounds.getEast() - bounds.getWest(), bounds.getNorth() - bounds.getSouth()];
  const whole = Math.min(zoomToFit(width + 130, height + 170), 0.5);
  Object.assign(stage.options, { minZoom: Math.min(whole, -1), maxZoom: 1.5 });
  stage.setView(whole < smallest ? spot(0, 0) : bounds.getCenter(), Math.max(whole, smallest), { animate: false });
}

// Portraits shrink with the web. Words do not, and so give way when there is no room.
function arrange() {
  const scale = Math.min(1, 2 ** stage.getZoom() * 1.25);
  const side = PORTRAIT * scale;
  const room = new Room();
  const mine = pairs.filter(({ ends }) => ends.some(({ key }) => key === chosen));
  const near = new Set([nodes.get(chosen), ...mine.flatMap(({ ends }) => ends)].filter(Boolean));
  frame.style.setProperty("--portrait", `${side}px`);
  for (const node of nodes.values()) {
    node.point = stage.project(at(node));
    room.hold(boxAround(node.point, side, side));
  }
  for (const node of new Set([...near, ...nodes.values()])) {
    const [width, height] = node.size;
    const reach = (side + height) / 2 + 1;
    const place = room.takeOneOf([reach, -reach].map((down) => boxAround(node.point.add([0, down]), width, height)));
    node.body.classList.toggle("crowded", place < 0 && node.key !== chosen);
    node.body.classList.toggle("above", place === 1);
    node.body.classList.toggle("chosen", node.key === chosen);
  }
  for (const pair of new Set([...mine, ...pairs])) {
    const places = placesAlong(pair);
    const place = room.takeOneOf(places.map((point) => boxAround(point, ...pair.size)));
    pair.marker.setLatLng(stage.unproject(places[Math.max(place, 0)]));
    pair.label.classList.toggle("crowded", place < 0);
    pair.line.getElement().classList.toggle("chosen", mine.includes(pair));
  }
}

function placesAlong({ ends }) {
  const [lesser, greater] = [...ends].sort((a, b) => a.ties - b.ties).map(({ point }) => point);
  const length = lesser.distanceTo(greater);
  const shares =
    length < LONG || pairs.length <= DENSE ? [0.5, 0.42, 0.58, 0.34, 0.66] : [50, 70, 90].map((away) => away / length);
  return shares.map((share) => lesser.add(greater.subtract(lesser).multiplyBy(share)));
}

// The card is the node's entry in the list, unfolded.
function choose(key) {
  const [before, hadFocus] = [nodes.get(chosen), card.contains(document.activeElement)];
  chosen = key;
  card.replaceChildren();
  if (key) {
    card.append(document.getElementById("close-card").content.cloneNode(true));
    card.append(nodes.get(key).row.firstElementChild.cloneNode(true));
  }
  if (hadFocus) (key ? card : before?.row.querySelector("button"))?.focus({ preventScroll: true });
  arrange();
}

function show(key) {
  choose(key);
  if (key) keepClear(at(nodes.get(key)));
}

listen({
  fit: () => fit(),
  close: () => choose(null),
  find(button) {
    bringIntoView();
    show(button.closest("[data-node]").dataset.node);
    card.focus({ preventScroll: true });
  },
});
stage.on("click", (event) => show(tapped([...nodes.values()], event)?.key ?? null));
list.addEventListener("morphed", draw);
draw();
stage.on("zoomend", () => [...nodes.values()].every(({ size }) => size) && arrange());
frame.dataset.drawn = "";
