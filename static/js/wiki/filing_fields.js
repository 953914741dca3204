// The fields that suggest a parent or a tag as they are typed in.

import { close, offer, write } from "./popup.js";

// The form has `parent_title` to type in, and `parent` for the chosen page's id.
export function suggestParents(form) {
  const { parent, parent_title: parentTitle } = form.elements;

  function setParent(id) {
    parent.value = id;
    parent.dispatchEvent(new Event("change", { bubbles: true }));
    checkParent();
  }

  function checkParent() {
    const unchosen = parentTitle.value.trim() && !parent.value;
    parentTitle.setCustomValidity(unchosen ? "Choose a page from the list, or leave this empty." : "");
  }

  parentTitle.addEventListener("input", ({ isTrusted }) => {
    if (!isTrusted) return checkParent();
    setParent("");
    if (!parentTitle.value.trim()) return close();
    const choose = ({ dataset }) => {
      parentTitle.value = dataset.insert;
      setParent(dataset.id);
    };
    offer(parentTitle, { url: parentTitle.dataset.options, typed: parentTitle.value, choose });
  });
  form.addEventListener("reset", () => parentTitle.setCustomValidity(""));
}

export function suggestTags(tags) {
  tags.addEventListener("input", ({ isTrusted }) => {
    const [typed] = tags.value.slice(0, tags.selectionStart).match(/[^,\s][^,]*$/) ?? [];
    if (!isTrusted || !typed) return close();
    const choose = ({ dataset }) => write(tags, `${dataset.insert}, `, tags.selectionStart - typed.length);
    offer(tags, { url: tags.dataset.options, typed, choose });
  });
}
