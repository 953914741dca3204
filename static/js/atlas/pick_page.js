// A field that suggests pages as a title is typed. `data-picks` names the field that gets the chosen one's id.

import { close, offer } from "../wiki/popup.js";

document.addEventListener("input", ({ target: field, isTrusted }) => {
  if (!field.dataset.picks) return;
  const chosen = field.form.elements[field.dataset.picks];
  chosen.value = "";
  if (!isTrusted || !field.value.trim()) return close();
  const choose = ({ dataset }) => {
    field.value = dataset.insert;
    chosen.value = dataset.id;
    chosen.dispatchEvent(new Event("input", { bubbles: true }));
  };
  // A new title may begin as an old one does, so Enter takes no suggestion unasked.
  offer(field, { url: field.dataset.options, typed: field.value, choose, preferred: ":not(*)" });
});
