// The page editor: its toolbars, its preview, and the fields that suggest.

import { csrf } from "../requests.js";
import { suggestParents, suggestTags } from "./filing_fields.js";
import { complete } from "./link_completion.js";
import { awaken, fetchFragment } from "./loading.js";
import { write } from "./popup.js";

const form = document.getElementById("note-form");

function startLink(writing) {
  const text = writing.querySelector("textarea");
  showPreview(writing, false);
  text.focus();
  write(text, `[[${text.value.slice(text.selectionStart, text.selectionEnd)}`);
  complete(text);
}

async function showPreview(writing, wanted) {
  const [text, preview] = writing.querySelectorAll("textarea, .preview");
  if (wanted) {
    const body = new URLSearchParams({ text: text.value, part: text.name, page: form.dataset.page });
    const drawn = await fetchFragment(form.dataset.preview, { method: "POST", body, headers: csrf() });
    if (!drawn) return;
    // It is no shorter than the text, so that nothing below it jumps up.
    if (!text.hidden) preview.style.minHeight = `${text.offsetHeight}px`;
    preview.replaceChildren(drawn);
    awaken(preview);
  }
  [text.hidden, preview.hidden] = [wanted, !wanted];
  writing.querySelector("[data-tool=preview]").setAttribute("aria-pressed", wanted);
}

function redrawPreviews() {
  for (const preview of form.querySelectorAll(".preview:not([hidden])")) showPreview(preview.closest(".writing"), true);
}

function moveUp(row) {
  const others = row.previousElementSibling.querySelectorAll("input");
  row.querySelectorAll("input").forEach((input, place) => {
    [input.value, others[place].value] = [others[place].value, input.value];
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

const TOOLS = {
  link: (button) => startLink(button.closest(".writing")),
  preview: (button) => showPreview(button.closest(".writing"), button.getAttribute("aria-pressed") !== "true"),
  up: (button) => moveUp(button.closest(".property")),
};

form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool]");
  TOOLS[button?.dataset.tool]?.(button);
});
// A page has been made from a link in the preview, or a picture has been added.
document.addEventListener("form:done", ({ target }) => target !== form && redrawPreviews());
form.addEventListener("picture:added", redrawPreviews);
form.addEventListener("reset", () => setTimeout(redrawPreviews));

suggestParents(form);
suggestTags(form.elements.tags);

// Enter in one of many small fields is too easily pressed to mean Save. Ctrl-Enter does.
form.addEventListener("keydown", (event) => {
  // A textarea's keys are the same on every screen.
  if (event.key !== "Enter" || event.target.matches("textarea") || event.defaultPrevented) return;
  const saves = event.ctrlKey || event.metaKey;
  if (saves || event.target.matches("input")) event.preventDefault();
  if (saves) form.requestSubmit();
});
