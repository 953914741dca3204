// Options that float by the caret of a field, for as long as it is being typed in.

import { InputRange } from "../../vendor/dom-input-range/input-range.js";
import { element, topLayer } from "../notices.js";
import { loadStyle } from "./loading.js";
import { Suggestions } from "./suggestions.js";

const GAP = 6;
const ENOUGH_ROOM = 220;
await loadStyle("css/finding.css");

let shown = null;

// `choose` gets the option that was picked. Enter picks the first, if that matches `preferred`, which may be null.
export function offer(field, { url, typed, start, choose, preferred = "*" }) {
  if (shown?.field !== field) open(field, url);
  Object.assign(shown, { start, choose, preferred });
  shown.suggestions.waitsToPick = preferred !== null;
  shown.suggestions.ask(typed);
}

export function close() {
  if (!shown) return;
  shown.suggestions.stop();
  shown.list.remove();
  shown = null;
}

// As if it were typed, so that the browser can undo it.
export function write(field, text, start = field.selectionStart, end = field.selectionEnd) {
  if (document.activeElement === field) {
    field.setSelectionRange(start, end);
    if (document.execCommand("insertText", false, text)) return;
  }
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

function open(field, url) {
  close();
  const list = element("div", { class: "options floating", role: "listbox", "aria-label": "Suggestions", hidden: "" });
  topLayer().append(list);
  const suggestions = new Suggestions(field, list, url, () => {
    list.hidden = !list.firstElementChild;
    place();
    if (shown.preferred && list.firstElementChild?.matches(shown.preferred)) suggestions.selectFirst();
  });
  // The field keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("combobox-commit", ({ target }) => {
    shown.choose(target);
    close();
  });
  shown = { field, list, suggestions };
}

function caretBox(field, offset) {
  if (!field.matches("textarea")) return field.getBoundingClientRect();
  const range = new InputRange(field, offset, offset + 1);
  const box = range.getBoundingClientRect();
  range.getStyleClone().disconnect();
  return box;
}

// Below the line if there is room above the keyboard, or else on the roomier side.
function place() {
  if (!shown || shown.list.hidden) return;
  const { field, list, start } = shown;
  const caret = caretBox(field, start);
  const { offsetTop, height, width } = visualViewport;
  const [above, below] = [caret.top - offsetTop, offsetTop + height - caret.bottom];
  const goesBelow = below >= ENOUGH_ROOM || below >= above;
  list.style.maxHeight = `min(22rem, ${(goesBelow ? below : above) - 2 * GAP}px)`;
  list.style.top = `${goesBelow ? caret.bottom + GAP : caret.top - GAP - list.offsetHeight}px`;
  list.style.left = `${Math.max(GAP, Math.min(caret.left, width - list.offsetWidth - GAP))}px`;
}

visualViewport.addEventListener("resize", place);
document.addEventListener("scroll", ({ target }) => target !== shown?.list && place(), true);
document.addEventListener("focusout", ({ target }) => target === shown?.field && close());
// A tap moves the caret away from what was being completed.
document.addEventListener("pointerdown", ({ target }) => target === shown?.field && close());
document.addEventListener(
  "keydown",
  (event) => {
    if (!shown) return;
    if (event.key === "Escape" && !shown.list.hidden) {
      // It closes the options, and not the dialog or editor around the field.
      event.preventDefault();
      event.stopPropagation();
    }
    const movesTheCaret = ["ArrowLeft", "ArrowRight", "Home", "End"].includes(event.key);
    const hasNothingToPick = shown.list.hidden && ["ArrowUp", "ArrowDown"].includes(event.key);
    if (event.key === "Escape" || movesTheCaret || hasNothingToPick) close();
  },
  true,
);
