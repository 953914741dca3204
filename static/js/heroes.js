// What a Hero's forms need beyond the shared scripts.

import { controlsIn, isDirty } from "./controls.js";
import { toast } from "./notices.js";

// The three dice are dealt out one each, so taking one hands the old one to whoever had it.
// In the capture phase, so that a form that saves on each change sees the finished swap.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!target.closest("[data-dice]")) return;
    const dice = [...target.form.querySelectorAll("[data-dice] input")];
    const held = dice.filter((die) => die.checked);
    const clash = held.find((die) => die !== target && die.value === target.value);
    const spare = dice.find((die) => die.name === clash?.name && !held.some(({ value }) => value === die.value));
    if (spare) spare.checked = true;
  },
  true,
);

// A step of the guide is left only once all of it is saved. `onward` is where to go then.
let onward = null;
const isBusy = (form) => form.hasAttribute("aria-busy");
const firstUnsaved = () =>
  [...document.querySelectorAll("form[data-autosave]")].find((form) => isBusy(form) || controlsIn(form).some(isDirty));

function saveAndGo(address) {
  const form = firstUnsaved();
  const conflict = form?.querySelector("[data-conflict]");
  onward = null;
  if (!form) {
    location.assign(address);
  } else if (isBusy(form)) {
    onward = address;
  } else if (conflict) {
    toast("Choose which text to keep before you go on.", { bad: true });
    conflict.scrollIntoView({ block: "center" });
  } else if (form.reportValidity()) {
    onward = address;
    form.requestSubmit();
  }
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const form = link && firstUnsaved();
  // A link out of the guide waits only for a save that is under way, so nobody is trapped while offline.
  if (!form || !(link.closest(".steps, .guide-bar") || isBusy(form))) return;
  event.preventDefault();
  saveAndGo(link.href);
});
document.addEventListener("form:done", () => setTimeout(() => onward && saveAndGo(onward)));
document.addEventListener("form:refused", () => (onward = null));

// Once the Hero exists, Back must lead to that Hero's first step. The blank form would make a second Hero.
document.addEventListener("form:done", ({ target, detail }) => {
  if (!target.dataset.back) return;
  history.replaceState(null, "", target.dataset.back.replace("{id}", detail.id));
  addEventListener("pageshow", () => location.reload());
});
