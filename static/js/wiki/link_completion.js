// Completes a link after `[[` or `@`.

import { close, offer, write } from "./popup.js";

const AFTER_BRACKETS = /\[\[(\[?[^[\]|\n]{0,100})$/;
// At the start of a word, so not in an address. It gives up after three words.
const AFTER_AT = /(?<=^|[\s("“])@((?:[^\s@[\],]+ ){0,2}[^\s@[\],]*)$/;
const LOOKED_BACK = 110;
const url = document.getElementById("quick-find").dataset.linkOptions;

function begun(field) {
  const before = field.value.slice(Math.max(0, field.selectionStart - LOOKED_BACK), field.selectionStart);
  return before.match(AFTER_BRACKETS) ?? before.match(AFTER_AT);
}

export function complete(field) {
  const link = document.activeElement === field && begun(field);
  if (!link) return close();
  const start = field.selectionStart - link[0].length;
  // `@` is also just a sign, so Enter after it never makes a page.
  const preferred = link[0].startsWith("@") ? ":not([data-post])" : "*";
  offer(field, { url, typed: link[1], start, preferred, choose: (option) => finish(field, start, option) });
}

function finish(field, start, option) {
  // In a link that is being changed, the rest of its old title goes too.
  const rest = field.value.slice(field.selectionStart).match(/^[^[\]|\n]{0,100}(\]\]|(?=\|[^[\]\n]*\]\]))/);
  const hasWords = rest && !rest[1];
  const end = field.selectionStart + (rest?.[0].length ?? 0);
  write(field, `[[${option.dataset.insert}${hasWords ? "" : "]]"}`, start, end);
}

// Deleting the last sign leaves nothing for wiki.js to notice.
document.addEventListener("input", ({ target, inputType }) => {
  if (inputType?.startsWith("delete") && !target.dataset.options && !/\[\[|@/.test(target.value)) close();
});
