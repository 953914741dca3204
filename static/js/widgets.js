// Small behaviours that a page asks for with a data attribute.

import { closeAround } from "./forms.js";
import { prepare, settle } from "./morph.js";
import { announce, element, openDialog, toast, topLayer } from "./notices.js";
import { refresh } from "./regions.js";
import { asViewer, parse, readReply } from "./requests.js";
import { markUnsent, restore } from "./unsent.js";

const GAP = 8;
const tip = element("div", { class: "tip" });

function explain(term) {
  tip.textContent = term.dataset.tip;
  topLayer().append(tip);
  const { left, top, bottom } = term.getBoundingClientRect();
  const above = top - tip.offsetHeight - GAP;
  tip.style.left = `${Math.max(GAP, Math.min(left, innerWidth - tip.offsetWidth - GAP))}px`;
  tip.style.top = `${above > 0 ? above : bottom + GAP}px`;
  announce(term.dataset.tip);
}

// Plain HTTP has no clipboard API, but copying a selection works everywhere.
function copy(button) {
  const source = document.getElementById(button.dataset.copy) ?? button.parentNode.querySelector("input");
  const holder = element("textarea", { class: "sr-only", readonly: "" }, source.value ?? source.textContent);
  button.after(holder);
  holder.select();
  const copied = document.execCommand("copy");
  holder.remove();
  button.focus();
  toast(copied ? "Copied." : "This browser will not copy it. Select the text and copy it by hand.");
}

async function fetchDialog(button) {
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  try {
    const response = await fetch(asViewer(button.dataset.dialog), { headers: { "HX-Request": "true" } });
    const text = await response.text();
    if (response.redirected) return location.reload();
    if (!response.ok) return toast(readReply(response.status, text).detail, { bad: true });
    const contents = parse(text);
    prepare(contents);
    button.closest("dialog")?.close();
    const dialog = openDialog(contents.querySelector("h2").textContent, contents);
    settle(dialog);
    htmx.process(dialog);
    restore(dialog);
  } catch {
    toast("The server cannot be reached. Try again in a moment.", { bad: true });
  } finally {
    button.removeAttribute("aria-busy");
  }
}

// The focus follows a tap alone: an editor that opens to show unsent text must not raise the keyboard.
function startEditing(editor) {
  editor.open = true;
  editor.querySelector("textarea, input:not([type=hidden])").focus();
}

const CLICKS = {
  tip: explain,
  copy,
  dialog: fetchDialog,
  open: (button) => document.getElementById(button.dataset.open).showModal(),
  close: closeAround,
  edit: (summary) => startEditing(summary.parentNode),
  print: () => print(),
};

function closeMenus(except) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu.contains(except);
}

document.addEventListener("click", (event) => {
  tip.remove();
  closeMenus(event.target);
  for (const [name, act] of Object.entries(CLICKS)) {
    const button = event.target.closest(`[data-${name}]`);
    if (!button) continue;
    if (button.type !== "reset") event.preventDefault();
    act(button);
  }
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (target.matches("[data-tip]") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    explain(target);
  } else if (key === "Enter" && (event.ctrlKey || event.metaKey) && target.matches("textarea")) {
    target.form?.requestSubmit();
  } else if (key === "Escape") {
    tip.remove();
    const around = target.closest(".editable[open], .menu[open]");
    if (around?.matches(".editable")) markUnsent(around.querySelector("form"));
    if (around) closeAround(around);
  }
});

// A field that was held back during an edit catches up once the edit is dropped.
document.addEventListener("reset", ({ target }) => target.querySelector("[name=version]") && setTimeout(refresh));
for (const event of ["focusout", "wheel", "touchmove"]) document.addEventListener(event, () => tip.remove());
document.addEventListener("cancel", (event) => event.target.matches("[data-modal]") && event.preventDefault(), true);
// A browser that ignores `closedby` lets a second Escape, or Android's Back, close it whatever the page says.
document.addEventListener("close", ({ target }) => target.matches("[data-modal]") && target.showModal(), true);
document.addEventListener(
  "toggle",
  ({ target }) => {
    if (!target.open) return;
    const list = target.matches(".menu") && target.querySelector(":scope > div");
    if (!list) return;
    list.style.translate = "";
    list.style.translate = `${Math.max(0, GAP - list.getBoundingClientRect().left)}px`;
    list.scrollIntoView({ block: "nearest" });
  },
  true,
);
