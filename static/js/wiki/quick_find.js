// Any page, Hero or scene by a few letters of its name.

import { loadStyle } from "./loading.js";
import { Suggestions } from "./suggestions.js";

const dialog = document.getElementById("quick-find");
const field = dialog.querySelector("input");
const list = dialog.querySelector("[role=listbox]");
await loadStyle("css/finding.css");

const suggestions = new Suggestions(field, list, dialog.dataset.options, () => {
  list.hidden = false;
  suggestions.selectFirst();
});

export function start() {
  suggestions.ask(field.value);
}

export function pickFirst() {
  start();
  suggestions.pickWhenShown();
}

field.addEventListener("input", start);
list.addEventListener("combobox-commit", () => dialog.close());
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
dialog.addEventListener("close", () => {
  field.value = "";
  list.hidden = true;
});
