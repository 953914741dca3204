// A field that suggests pages as a title is typed. `data-picks` names the field that gets the chosen one's id.

import { applyConditions } from "../controls.js";
import { close, offer } from "../wiki/popup.js";

document.addEventListener("input", ({ target: field, isTrusted }) => {
  if (!field.dataset.picks) return;
  const chosen = field.form.elements[field.dataset.picks];
  const note = (id) => {
    chosen.value = id;
    applyConditions(field.form);
  };
  note("");
  if (!isTrusted || !field.value.trim()) return close();
  const choose = ({ dataset }) => {
    field.value = dataset.insert;
    note(dataset.id);
  };
  // A new title may begin as an old one does, so Enter takes no suggestion unasked.
  offer(field, { url: field.dataset.options, typed: field.value, choose, preferred: null });
});
