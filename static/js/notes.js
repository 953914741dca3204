// The note editor: links from a list.

const form = document.getElementById("note-form");
let writing = form.elements.text;

form.addEventListener("focusin", ({ target }) => {
  if (target.matches("textarea")) writing = target;
});

document.getElementById("insert-link")?.addEventListener("change", ({ target }) => {
  writing.setRangeText(`[[${target.value}]]`, writing.selectionStart, writing.selectionEnd, "end");
  target.value = "";
  writing.focus();
});
