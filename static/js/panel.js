// The roll panel. Each change goes to the server, which keeps the draft and answers with the dice and the odds.

import { controlsIn, isText, snapshot } from "./controls.js";
import { viewingAs } from "./requests.js";

const TYPING_PAUSE = 500;
const TYPED = "#intent, #creates, #roll-form [type=number]";
const panel = () => document.querySelector(".panel");
const form = () => document.querySelector("#roll-form");
// One request at a time, so that an older answer can never overwrite a newer one.
const wanted = { save: false, look: false, roll: false };
let busy = null;
let typing, markSaved;

function pump() {
  if (busy || !panel()) return;
  if (wanted.roll && !wanted.save) {
    wanted.roll = false;
    if (!form().querySelector("#roll:enabled")) return pump();
    return form().requestSubmit();
  }
  const step = wanted.save ? "save" : wanted.look ? "look" : null;
  if (!step) return;
  wanted.save = wanted.look = false;
  busy = step;
  // Typed text always stays the person's own. Ticks follow the server once it has heard of them.
  if (step === "save") {
    markSaved = snapshot({ querySelectorAll: () => controlsIn(form()).filter((control) => !isText(control)) });
  }
  htmx.trigger(panel().querySelector(`[data-panel-${step}]`), step);
}

function want(step) {
  if (step === "save" && viewingAs) return;
  wanted[step] = true;
  pump();
}

const isPanels = ({ detail }) => detail.requestConfig?.elt.matches("[data-panel-save], [data-panel-look]");

document.addEventListener("htmx:beforeSwap", (event) => {
  if (isPanels(event) && busy === "save" && event.detail.shouldSwap) markSaved();
});
document.addEventListener("htmx:afterRequest", (event) => {
  if (!isPanels(event)) return;
  // Picks made while offline go up with the next sign of life.
  const lost = busy === "save" && !event.detail.xhr.status;
  busy = null;
  if (lost) Object.assign(wanted, { save: true, roll: false });
  else setTimeout(pump);
});

// The draft holds a Pain Pool or a difficulty, never both, so the one that is set aside is remembered here.
const setAside = {};
function switchOpposition(to) {
  const from = to === "pain" ? "difficulty" : "pain";
  const fields = form().elements;
  setAside[from] = fields[from].value;
  fields[to].value = setAside[to] || fields[to].value;
}

document.addEventListener("change", ({ target }) => {
  if (!target.form?.matches("#roll-form") || isText(target) || target.name === "attribute") return;
  if (target.name === "opposed_by") switchOpposition(target.value);
  // Noted at once, so that a quick Roll waits for it. Sent once the form has shown the fields that depend on it.
  wanted.save = !viewingAs;
  setTimeout(pump);
});
document.addEventListener("input", ({ target }) => {
  if (!target.matches(TYPED) || (target.type === "number" && !(target.value && target.validity.valid))) return;
  clearTimeout(typing);
  typing = setTimeout(() => want("save"), TYPING_PAUSE);
});
// Enter, or a phone's "done", ends the typing. It must not throw the dice.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(TYPED)) return;
  event.preventDefault();
  if (matchMedia("(pointer: coarse)").matches) event.target.blur();
});

document.addEventListener(
  "submit",
  (event) => {
    if (event.target !== form()) return;
    clearTimeout(typing);
    if (busy !== "save" && !wanted.save) return;
    event.preventDefault();
    want("roll");
  },
  true,
);

let rolled;
document.addEventListener("form:done", ({ target, detail }) => {
  if (target.matches("[data-fills-panel]")) form().reset();
  if (target === form()) rolled = detail.id;
  if (target.closest(".panel")) want("look");
});
document.addEventListener("form:refused", ({ target }) => target === form() && want("look"));
document.addEventListener("morphed", () => {
  const card = rolled && document.getElementById(`roll-${rolled}`);
  if (card) {
    rolled = null;
    card.classList.add("fresh");
    card.focus({ preventScroll: true });
    // With many choices the card is taller than a phone, and its outcome is at the top.
    card.scrollIntoView({ block: card.offsetHeight > innerHeight * 0.7 ? "start" : "center" });
  }
  if (panel() && !form()) setTimeout(() => want("look"));
});
for (const event of ["live:changed", "live:drafted"]) document.addEventListener(event, () => want("look"));
