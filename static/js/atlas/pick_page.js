// A field that suggests pages as a title is typed. `data-picks` names the field that gets the chosen one's id.

import { applyConditions } from "../controls.js";

document.addEventListener("input", async ({ target: field, isTrusted }) => {
  if (!field.dataset.picks) return;
  const chosen = field.form.elements[field.dataset.picks];
  const note = (id) => {
    chosen.value = id;
    applyConditions(field.form);
  };
  note("");
  // On first use, or the drawing would wait for it.
  const { close, offer } = await import("../wiki/popup.js");
  if (!isTrusted || !field.value.trim() || document.activeElement !== field) return close();
  const choose = ({ dataset }) => {
    field.value = dataset.insert;
    note(dataset.id);
  };
  // A new title may begin as an old one does, so Enter takes no suggestion unasked.
  offer(field, { url: field.dataset.options, typed: field.value, choose, preferred: null });
});
