// The GM chooses a pin's spot: with a tap, under the cross, or by dragging the pin there.

import { announce, toast } from "../notices.js";
import { sharesOf } from "./map_picture.js";
import { bringIntoView, frame, stage } from "./stage.js";

const offThePicture = document.getElementById("off-the-picture");

// Null for a player.
export const newPinForm = document.getElementById("new-pin");
export const moveForm = document.getElementById("move-pin");
// While a spot is being chosen: the form that is to get it.
export let placing = null;

export function beginPlacing(form) {
  placing = form;
  offThePicture.hidden = true;
  frame.classList.add("placing");
  bringIntoView();
  stage.getContainer().focus({ preventScroll: true });
  announce("Move the map with the arrow keys, and press Enter to put the pin in the middle.");
}

export function stopPlacing() {
  placing = null;
  if (document.activeElement.closest(".placing-bar")) stage.getContainer().focus({ preventScroll: true });
  frame.classList.remove("placing");
}

// False if the spot is off the picture.
function fillIn(form, at) {
  const shares = Object.entries(sharesOf(at));
  if (shares.some(([, share]) => share < 0 || share > 1)) return false;
  for (const [name, share] of shares) form.elements[name].value = share.toFixed(5);
  return true;
}

// Each goes by a copy of the form, as one that is still on its way would drop the next.
function sendMove() {
  const copy = moveForm.cloneNode(true);
  copy.removeAttribute("id");
  moveForm.after(copy);
  for (const end of ["form:done", "form:refused"]) copy.addEventListener(end, () => setTimeout(() => copy.remove()));
  copy.requestSubmit();
}

export function place(at) {
  const form = placing;
  offThePicture.hidden = fillIn(form, at);
  if (!offThePicture.hidden) return;
  stopPlacing();
  if (form === newPinForm) form.closest("dialog").showModal();
  else sendMove();
}

// False if the pin must go back.
export function drop(at) {
  const isOn = fillIn(moveForm, at);
  if (isOn) sendMove();
  else toast(offThePicture.textContent, { bad: true });
  return isOn;
}

stage.on("keydown", ({ originalEvent }) => {
  if (originalEvent.key !== "Enter" || !placing) return;
  // Or the same press would send the form that it opens.
  originalEvent.preventDefault();
  place(stage.getCenter());
});
// A field of the type "hidden" keeps its value through a reset.
newPinForm?.addEventListener("reset", () => (newPinForm.elements.note.value = ""));
