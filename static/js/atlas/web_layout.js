// Where each node of a web goes.

// The room that a portrait and its name take, and how far apart two that are tied would like to be.
const RADIUS = 60;
const REACH = 165;
const TICKS = 160;

// Gives each node an `x` and a `y`. One that has them already stays there. `shape` is the stage's width to height.
export function layOut(nodes, pairs, shape) {
  for (const node of nodes) {
    if ("x" in node) Object.assign(node, { fx: node.x, fy: node.y });
    else if (node.steps === 0) Object.assign(node, { fx: 0, fy: 0 });
  }
  const stretch = Math.min(Math.max(shape, 0.5), 2) ** 2;
  const ties = pairs.map(({ ends: [source, target] }) => ({ source, target }));
  d3.forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.001 ** (1 / TICKS))
    .force("ties", d3.forceLink(ties).distance(REACH))
    .force("apart", d3.forceManyBody().strength(Math.max(-900, -16000 / nodes.length)))
    .force("room", d3.forceCollide(RADIUS).iterations(2))
    .force("across", d3.forceX().strength(0.07 / stretch))
    .force("down", d3.forceY().strength(0.07 * stretch))
    .tick(TICKS);
}
