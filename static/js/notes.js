// The note editor: links from a list, and a warning before unsaved text is left behind.

import { controlsIn, isDirty } from "./controls.js";

const form = document.getElementById("note-form");
let writing = form.elements.text;
let saved = false;

form.addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea")) writing = target;
});

document.getElementById("insert-link")?.addEventListener("change", ({ target }) => {
  writing.setRangeText(`[[${target.value}]]`, writing.selectionStart, writing.selectionEnd, "end");
  target.value = "";
  writing.focus();
});

form.addEventListener("form:done", () => (saved = true));
addEventListener("beforeunload", (event) => {
  if (!saved && controlsIn(form).some(isDirty)) event.preventDefault();
});
