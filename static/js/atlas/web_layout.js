// Where each node of a web goes.

// How far apart two that are tied would like to be.
const REACH = 160;
const TICKS = 140;
// A web of up to this many is laid out several times, and the least tangled wins.
const FEW = 30;
const TRIES = 10;

// Gives each node an `x` and a `y`. One that has them already stays there. `shape` is the stage's width to height.
export function layOut(nodes, pairs, shape) {
  if (nodes.every((node) => "x" in node)) return;
  const tries = Array.from({ length: nodes.length <= FEW ? TRIES : 1 }, (_, turn) => {
    const bodies = new Map(nodes.map((node, place) => [node, startOf(node, place, turn)]));
    const ties = pairs.map(({ ends }) => ({ source: bodies.get(ends[0]), target: bodies.get(ends[1]) }));
    settle([...bodies.values()], ties, shape);
    return { bodies, tangles: nodes.length <= FEW ? tanglesOf([...bodies.values()], ties) : 0 };
  });
  const [best] = tries.sort((a, b) => a.tangles - b.tangles);
  for (const [node, { x, y }] of best.bodies) Object.assign(node, { x, y });
}

// On a spiral, which each turn winds differently. Nothing is random, so a web looks the same each time.
function startOf(node, place, turn) {
  if ("x" in node) return { fx: node.x, fy: node.y };
  if (node.steps === 0) return { fx: 0, fy: 0 };
  const [angle, away] = [place * (2.4 + turn * 0.37), 60 * Math.sqrt(place + 1)];
  return { x: away * Math.cos(angle), y: away * Math.sin(angle) };
}

function settle(bodies, ties, shape) {
  const stretch = Math.min(Math.max(shape, 0.5), 2) ** 2;
  // The room for a portrait and its name. A large web opens smaller, and its names do not shrink.
  const radius = bodies.length <= FEW ? 64 : 78;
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
    tangles +=
      3 * strangers.filter((body) => L.LineUtil.pointToSegmentDistance(body, tie.source, tie.target) < 40).length;
  }
  return tangles;
}
