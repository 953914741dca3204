// The check panel. htmx sends it; this adds what attributes cannot say.

import { toast } from "./notices.js";
import { LOST, newKey } from "./requests.js";
import { forget } from "./unsent.js";

// A form is replaced once its check is known to be made. Until then every try carries the same key.
const keys = new WeakMap();

function on(name, selector, act) {
  document.addEventListener(name, (event) => event.target.matches?.(selector) && act(event.target, event));
}

on("htmx:configRequest", ".check-panel .roll-button", ({ form }, { detail }) => {
  if (!keys.has(form)) keys.set(form, newKey());
  detail.headers["Idempotency-Key"] = keys.get(form);
  // The dashboard has its own history, and needs no story in the reply.
  if (!form.closest("dialog")) detail.parameters.screen = location.search;
  // A reload must not offer these picks again, as the dice may have been thrown.
  forget([...form.elements]);
});
for (const failure of ["htmx:sendError", "htmx:timeout"]) {
  on(failure, ".check-panel .roll-button", () => toast(LOST, { bad: true }));
}

on("check:made", ".check-panel .roll-button", ({ form }, { detail }) => {
  forget([...form.elements]);
  form.closest("dialog")?.close();
  if (detail.repeated) setTimeout(toast, 0, "That check had been made already. These are its dice.");
});

// A closed panel asks nothing. It catches up when it is opened.
on("htmx:confirm", ".check-panel", (form, event) => form.offsetParent || event.preventDefault());

// A reply to earlier picks may close a privilege that has been claimed since. It must still be sent, or taken back.
on("morphed", ".check-fields", (fields) => {
  for (const claim of fields.querySelectorAll("[name=privileges]:checked")) claim.disabled = false;
});

// Enter puts a phone's keyboard away, which uncovers the odds and Roll.
on("keydown", ".check-panel input:not([type=radio], [type=checkbox])", (field, { key, isComposing }) => {
  if (key === "Enter" && !isComposing && matchMedia("(pointer: coarse)").matches) field.blur();
});
