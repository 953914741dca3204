// On the table display nobody can zoom, so a pin that has no room is a speck with no label.

import { Room } from "./labels.js";

const all = (selector) => [...document.querySelectorAll(`.still-pins ${selector}`)];

export function thinLabels() {
  const dots = all("circle");
  const pins = all("text").map((label, index) => ({ parts: [dots[index], label] }));
  for (const { parts } of pins) for (const part of parts) part.classList.remove("crowded");
  for (const pin of pins) pin.boxes = pin.parts.map((part) => part.getBoundingClientRect());
  const room = new Room();
  // The party's are drawn last, and get room first.
  for (const { parts, boxes } of pins.reverse()) {
    const fits = boxes.every((box) => room.isFree(box));
    if (fits) boxes.forEach((box) => room.hold(box));
    for (const part of parts) part.classList.toggle("crowded", !fits);
  }
}
