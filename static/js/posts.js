// The Posts page: it opens at what is new, and its form remembers who is speaking to whom.

import { applyConditions, controlsIn, isChoice } from "./controls.js";

const desk = document.querySelector(".posts-desk");
const scroller = document.getElementById("thread-scroller");

const start = document.getElementById("new") ?? (location.search.includes("start=") && scroller.firstElementChild);
if (start) scroller.scrollTop += start.getBoundingClientRect().top - scroller.getBoundingClientRect().top - 8;

const write = () => desk.classList.add("is-writing");
desk.addEventListener("focusin", ({ target }) => target.matches("textarea") && write());
desk.addEventListener("input", write);
if (desk.querySelector("textarea").value) write();
// A tap on the thread gives it the screen back, unless something is being written.
scroller.addEventListener("click", () => desk.querySelector("textarea").value || desk.classList.remove("is-writing"));

// Sending resets the form. The second line of a whisper must not go to the table for that.
let chosen = [];
desk.addEventListener("reset", ({ target: form }) => {
  const choices = controlsIn(form).filter((control) => control.name !== "text");
  chosen = choices.map((control) => [control, isChoice(control) ? "checked" : "value"]);
  chosen = chosen.map(([control, property]) => [control, property, control[property]]);
});
desk.addEventListener("form:done", ({ target: form }) => {
  if (!form.matches(".composer")) return;
  for (const [control, property, value] of chosen) control[property] = value;
  applyConditions(form);
  // What was typed meanwhile is kept with these choices.
  form.querySelector("textarea").dispatchEvent(new Event("change", { bubbles: true }));
  scroller.scrollTop = 0;
});
