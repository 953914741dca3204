// On the table display nobody can zoom, so a label that has no room is left out.

import { Room } from "./labels.js";

export function thinLabels() {
  const room = new Room();
  const labels = [...new Set([".here", ".visited", ""].flatMap(labelsOf))];
  const boxes = labels.map((label) => label.getBoundingClientRect());
  labels.forEach((label, index) => label.classList.toggle("crowded", room.takeOneOf([boxes[index]]) < 0));
}

const labelsOf = (kind) => [...document.querySelectorAll(`.still-pin${kind} text`)];
