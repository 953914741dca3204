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
  frame.classList.remove("placing");
}

// False if the spot is off the picture.
function fillIn(form, at) {
  const shares = Object.entries(sharesOf(at));
  if (shares.some(([, share]) => share < 0 || share > 1)) return false;
  for (const [name, share] of shares) form.elements[name].value = share.toFixed(5);
  return true;
}

export function place(at) {
  const form = placing;
  offThePicture.hidden = fillIn(form, at);
  if (!offThePicture.hidden) return;
  stopPlacing();
  if (form === newPinForm) form.closest("dialog").showModal();
  else form.requestSubmit();
}

// False if the pin must go back.
export function drop(at) {
  const isOn = fillIn(moveForm, at);
  if (isOn) moveForm.requestSubmit();
  else toast(offThePicture.textContent, { bad: true });
  return isOn;
}

stage.on("keydown", ({ originalEvent }) => {
  if (originalEvent.key !== "Enter" || !placing) return;
  // Or the same press would send the form that it opens.
  originalEvent.preventDefault();
  place(stage.getCenter());
});

// The GM's new pages start hidden, so one that a pin makes does too, until they touch that box themselves.
function hideNewPages(form) {
  const { title, note } = form.elements;
  const hidden = form.querySelector("[type=checkbox]");
  let isDecided = false;
  form.addEventListener("input", ({ target }) => {
    if (target === title) note.value = "";
    if (target === hidden) isDecided = true;
    if (!isDecided) hidden.checked = Boolean(title.value.trim()) && !note.value;
  });
  // A field of the type "hidden" keeps its value through a reset.
  form.addEventListener("reset", () => ([note.value, isDecided] = ["", false]));
}

if (newPinForm) hideNewPages(newPinForm);
