// Choosing rows of the index, for the GM's actions on many pages at once.

import { toast } from "../notices.js";
import { suggestParents, suggestTags } from "./filing_fields.js";

const CARRIED = `choosing ${location.pathname}`;
const list = document.getElementById("shelf-form");
const bar = document.getElementById("many");
const toggle = document.getElementById("choose-many");
const every = bar.querySelector("[data-every]");
// Either the choice is `ids`, or it is `all` that the filter matches but for those. It spans the list's pages.
let all = false;
let ids = new Set();
let lastPressed = null;

const shelf = () => document.getElementById("shelf").dataset;
const boxes = () => [...list.querySelectorAll(".pick input")];

function draw() {
  const matches = Number(shelf().matches);
  for (const box of boxes()) box.checked = all !== ids.has(box.value);
  const count = all ? Math.max(matches - ids.size, 0) : ids.size;
  const pages = count === 1 ? "1 page" : `${count.toLocaleString("en")} pages`;
  bar.querySelector("[data-count]").textContent = count ? `${pages} selected` : "None selected";
  every.textContent = all ? "Select none" : `Select all ${matches.toLocaleString("en")}`;
  every.disabled = !matches;
  bar.querySelector("fieldset").disabled = !count;
  for (const place of bar.querySelectorAll("[data-pages]")) place.textContent = pages;
  for (const { dataset } of bar.querySelectorAll("[data-asks]")) dataset.confirm = dataset.asks.replace("{}", pages);
}

function choose(choice = {}) {
  [all, ids] = [Boolean(choice.all), new Set(choice.ids)];
  draw();
}

function setChoosing(on, choice) {
  toggle.setAttribute("aria-pressed", on);
  list.classList.toggle("choosing", on);
  bar.hidden = !on;
  choose(choice);
}

// With Shift, every row from the one pressed before goes the same way.
function press(box, withShift) {
  const rows = boxes();
  const [from, to] = [rows.indexOf(lastPressed), rows.indexOf(box)].sort((a, b) => a - b);
  const change = ids.has(box.value) ? "delete" : "add";
  for (const each of withShift && from >= 0 ? rows.slice(from, to + 1) : [box]) ids[change](each.value);
  lastPressed = box;
  draw();
}

toggle.addEventListener("click", () => setChoosing(bar.hidden));
every.addEventListener("click", () => choose({ all: !all }));
list.addEventListener("morphed", draw);
list.addEventListener("htmx:afterSwap", ({ target }) => target.id === "shelf" && choose());

list.addEventListener("click", (event) => {
  const { target } = event;
  if (bar.hidden) return;
  if (target.matches(".pick input")) return press(target, event.shiftKey);
  if (event.ctrlKey || event.metaKey) return;
  // The choosing goes on under another filter, and the choice too on the list's next page.
  if (target.closest(".shelf-filters a")) sessionStorage.setItem(CARRIED, "{}");
  if (target.closest(".shelf-paging a")) sessionStorage.setItem(CARRIED, JSON.stringify({ all, ids: [...ids] }));
  // A tap anywhere on a row chooses it. Enter on its link, or Ctrl and a click, still opens the page.
  const row = target.closest(".note-row");
  if (!row || !event.detail) return;
  event.preventDefault();
  press(row.parentNode.querySelector("input"), event.shiftKey);
});

// The bar is far down the order of tabbing, so Enter on a box goes there.
list.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(".pick input")) return;
  event.preventDefault();
  every.focus({ preventScroll: true });
});

bar.addEventListener("formdata", ({ formData }) => {
  for (const id of ids) formData.append(all ? "matching.but" : "ids", id);
  if (!all) return;
  // The filter of the rows that are shown, and not what has been typed since.
  formData.set("matching.q", "");
  for (const [name, value] of new URLSearchParams(shelf().query)) formData.set(`matching.${name}`, value);
});

bar.addEventListener("form:done", ({ detail: outcome }) => {
  // After the form's dialog has closed, or the toast would go into it.
  setTimeout(() => {
    choose();
    every.focus({ preventScroll: true });
    toast(outcome.detail, { undo: outcome.entry, sticky: outcome.skipped.length > 0 });
  });
});

suggestParents(bar.querySelector("#many-move form"));
for (const field of bar.querySelectorAll("#many-tag input")) suggestTags(field);
const carried = JSON.parse(sessionStorage.getItem(CARRIED));
sessionStorage.removeItem(CARRIED);
setChoosing(Boolean(carried) || location.hash === "#choose", carried ?? {});
