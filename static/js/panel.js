// What the roll panel needs besides htmx: one press of Roll makes one roll, however the network behaves.

import { toast } from "./notices.js";
import { LOST } from "./requests.js";

const byId = (id) => document.getElementById(id);
const isRoll = ({ detail }) => detail.elt?.id === "roll";
let rolling = false;
// The `round` and `seen` of a roll that got no answer. Sent again, they bring that roll and not a second one.
let unanswered = null;
let shown = false;

const clearRefusal = () => byId("panel-refusal")?.replaceChildren();

document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("#roll-panel button");
    // Safari leaves the focus in a text field, which would keep its text through a roll.
    button?.focus({ preventScroll: true });
    if (button?.id !== "roll") return;
    if (rolling) event.stopPropagation();
    rolling = true;
  },
  true,
);

document.addEventListener("htmx:configRequest", (event) => {
  const { parameters, elt } = event.detail;
  if (!isRoll(event)) {
    if (shown && elt.tagName !== "INPUT") unanswered = null;
    return;
  }
  if (!unanswered) [unanswered, shown] = [{ round: parameters.round, seen: parameters.seen }, false];
  Object.assign(parameters, unanswered);
});

document.addEventListener("htmx:beforeOnLoad", (event) => {
  // A proxy's 5xx does not say whether the server acted.
  if (isRoll(event) && event.detail.xhr.status < 500) [unanswered, rolling] = [null, false];
});
document.addEventListener("htmx:afterRequest", (event) => {
  const { elt, successful } = event.detail;
  if (!unanswered) return;
  if (isRoll(event)) {
    rolling = false;
    toast(LOST, { bad: true });
  } else if (successful && !rolling && !shown && elt.closest("#roll-panel")) {
    // The panel was answered in the same round, so the roll never arrived.
    unanswered = null;
  }
});

// The stream may bring word of the roll before the player has tried again.
document.addEventListener("morphed", () => {
  if (!byId("roll")) rolling = false;
  if (rolling || !unanswered || shown || byId("round")?.value === unanswered.round) return;
  for (const field of document.querySelectorAll("#intent, #creates, #faces input")) field.value = "";
  shown = true;
  document.dispatchEvent(new CustomEvent("play:rolled", { detail: { repeated: true } }));
});
document.addEventListener(
  "play:rolled",
  ({ detail }) => detail.repeated && toast("Your roll went through. Here it is."),
);

// Whoever opens the panel anew has seen the table, and means a new roll.
document.addEventListener("pane:shown", () => {
  if (shown) unanswered = null;
  clearRefusal();
});
document.addEventListener("input", ({ target }) => target.closest("#roll-panel") && clearRefusal());
// A phone's "done" key puts the keyboard away.
document.addEventListener("keydown", ({ key, target }) => {
  if (key === "Enter" && target.matches("#intent, #creates") && matchMedia("(pointer: coarse)").matches) target.blur();
});
