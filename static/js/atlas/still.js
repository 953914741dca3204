// On the table display nobody can zoom, so a label that has no room is left out. The party's come first.

import { Room } from "./labels.js";

const all = (selector) => [...document.querySelectorAll(`.still-pins ${selector}`)];

export function thinLabels() {
  const room = new Room();
  for (const mark of all(":is(.here, .visited) > circle")) room.hold(mark.getBoundingClientRect());
  const labels = [...new Set(["text.here", "text.visited", "text"].flatMap(all))];
  const boxes = labels.map((label) => label.getBoundingClientRect());
  labels.forEach((label, index) => label.classList.toggle("crowded", room.takeOneOf([boxes[index]]) < 0));
}
