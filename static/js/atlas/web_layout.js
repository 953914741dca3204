// Where each node of a web goes.

// How far apart two that are tied would like to be.
const REACH = 160;
// And how far from the others one that has no tie.
const APART = 135;
// About how many letters of a name go on a line.
const LINE = 12;
const TICKS = 140;
// A web of up to this many is laid out several times, and the least tangled wins.
const FEW = 30;
const TRIES = 10;

// Gives each node an `x` and a `y`. One that has them already stays there. `stageShape` is width to height.
export function layOut(nodes, pairs, stageShape) {
  const shape = Math.min(Math.max(stageShape, 0.5), 2);
  const tied = nodes.filter((node) => node.ties || node.steps === 0);
  if (!tied.every(hasAPlace)) weave(tied, pairs, shape);
  for (const node of nodes.filter((node) => !hasAPlace(node))) Object.assign(node, freeSpot(nodes, pairs, shape));
}

const hasAPlace = (node) => "x" in node;
const awayFromLine = (point, a, b) => L.LineUtil.pointToSegmentDistance(point, a, b);

function weave(nodes, pairs, shape) {
  const tries = Array.from({ length: nodes.length <= FEW ? TRIES : 1 }, (_, turn) => {
    const bodies = new Map(nodes.map((node, place) => [node, { name: node.name, ...startOf(node, place, turn) }]));
    const ties = pairs.map(({ ends }) => ({ source: bodies.get(ends[0]), target: bodies.get(ends[1]) }));
    settle([...bodies.values()], ties, shape);
    return { bodies, tangles: nodes.length <= FEW ? tanglesOf([...bodies.values()], ties) : 0 };
  });
  const [best] = tries.sort((a, b) => a.tangles - b.tangles);
  for (const [node, { x, y }] of best.bodies) Object.assign(node, { x, y });
}

// For a node with no tie: the first spot, going outwards, where it would not seem to be on a line.
function freeSpot(nodes, pairs, shape) {
  const placed = nodes.filter(hasAPlace);
  for (let place = 0; ; place++) {
    const [angle, away] = [place * 2.4, 40 * Math.sqrt(place)];
    const spot = { x: away * Math.cos(angle) * Math.sqrt(shape), y: (away * Math.sin(angle)) / Math.sqrt(shape) };
    const isFree = placed.every(({ x, y }) => Math.hypot(x - spot.x, y - spot.y) > APART);
    if (isFree && pairs.every(({ ends }) => awayFromLine(spot, ...ends) > APART / 2)) return spot;
  }
}

// On a spiral, which each turn winds differently. Nothing is random, so a web looks the same each time.
function startOf(node, place, turn) {
  if (hasAPlace(node)) return { fx: node.x, fy: node.y };
  if (node.steps === 0) return { fx: 0, fy: 0 };
  const [angle, away] = [place * (2.4 + turn * 0.37), 60 * Math.sqrt(place + 1)];
  return { x: away * Math.cos(angle), y: away * Math.sin(angle) };
}

function settle(bodies, ties, shape) {
  const stretch = shape ** 2;
  // The room for a portrait and its name. A large web opens smaller, and its names do not shrink.
  const radius = ({ name }) => (name.length > 2 * LINE ? 88 : name.length > LINE || bodies.length > FEW ? 78 : 64);
  d3.forceSimulation(bodies)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .force("ties", d3.forceLink(ties).distance(REACH))
    .force("apart", d3.forceManyBody().strength(Math.max(-1000, -16000 / bodies.length)))
    .force("across", d3.forceX().strength(0.06 / stretch))
    .force("down", d3.forceY().strength(0.06 * stretch))
    // Until they take up room, they can pass one another.
    .tick(TICKS / 4)
    .force("room", d3.forceCollide(radius).iterations(2))
    .tick((3 * TICKS) / 4);
}

// Lines that cross, and worse, lines that pass behind a stranger.
function tanglesOf(bodies, ties) {
  const side = ({ source: a, target: b }, { x, y }) => (b.x - a.x) * (y - a.y) - (b.y - a.y) * (x - a.x);
  const splits = (tie, other) => side(tie, other.source) * side(tie, other.target) < 0;
  let tangles = 0;
  for (const tie of ties) {
    const strangers = bodies.filter((body) => body !== tie.source && body !== tie.target);
    tangles += ties.filter((other) => splits(tie, other) && splits(other, tie)).length;
    tangles += 3 * strangers.filter((body) => awayFromLine(body, tie.source, tie.target) < 40).length;
  }
  return tangles;
}
