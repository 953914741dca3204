// Choosing rows of the index, for the GM's actions on many pages at once.

import { toast } from "../notices.js";
import { suggestParents, suggestTags } from "./filing_fields.js";

const list = document.getElementById("shelf-form");
const bar = document.getElementById("many");
const toggle = document.getElementById("choose-many");
const every = bar.querySelector("[data-every]");
// Whether the choice is all that the filter matches, on the other pages of the list too.
let allMatching = false;
let lastPressed = null;

const shelf = () => document.getElementById("shelf").dataset;
const boxes = () => [...list.querySelectorAll(".pick input")];
const ticked = () => boxes().filter((box) => box.checked);

function draw() {
  const matches = Number(shelf().matches);
  // A live update may have brought new rows.
  if (allMatching) for (const box of boxes()) box.checked = true;
  const count = allMatching ? matches : ticked().length;
  const pages = count === 1 ? "1 page" : `${count.toLocaleString("en")} pages`;
  bar.querySelector("[data-count]").textContent = count ? `${pages} selected` : "None selected";
  every.textContent = allMatching ? "Select none" : `Select all ${matches.toLocaleString("en")}`;
  every.disabled = !matches;
  bar.querySelector("fieldset").disabled = !count;
  for (const place of bar.querySelectorAll("[data-pages]")) place.textContent = pages;
  for (const { dataset } of bar.querySelectorAll("[data-asks]")) dataset.confirm = dataset.asks.replace("{}", pages);
}

function chooseAll(wanted) {
  allMatching = wanted;
  for (const box of boxes()) box.checked = wanted;
  draw();
}

function setChoosing(on) {
  toggle.setAttribute("aria-pressed", on);
  list.classList.toggle("choosing", on);
  bar.hidden = !on;
  chooseAll(false);
}

// With Shift, every row from the one pressed before goes the same way.
function pressed(box, withShift) {
  const all = boxes();
  const [from, to] = [all.indexOf(lastPressed), all.indexOf(box)].sort((a, b) => a - b);
  if (withShift && from >= 0) for (const each of all.slice(from, to + 1)) each.checked = box.checked;
  [allMatching, lastPressed] = [false, box];
  draw();
}

toggle.addEventListener("click", () => setChoosing(bar.hidden));
every.addEventListener("click", () => chooseAll(!allMatching));
list.addEventListener("morphed", draw);
list.addEventListener("htmx:afterSwap", ({ target }) => target.id === "shelf" && chooseAll(false));

list.addEventListener("click", (event) => {
  if (event.target.matches(".pick input")) return pressed(event.target, event.shiftKey);
  // A tap anywhere on a row chooses it. Enter on its link, or Ctrl and a click, still opens the page.
  const row = event.target.closest(".choosing .note-row");
  if (!row || !event.detail || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  const box = row.parentNode.querySelector("input");
  box.checked = !box.checked;
  pressed(box, event.shiftKey);
});

bar.addEventListener("formdata", ({ formData }) => {
  if (!allMatching) return ticked().forEach((box) => formData.append("ids", box.value));
  // The filter of the rows that are shown, and not what has been typed since.
  formData.set("matching.q", "");
  for (const [name, value] of new URLSearchParams(shelf().query)) formData.set(`matching.${name}`, value);
});

bar.addEventListener("form:done", ({ detail: outcome }) => {
  // After the form's dialog has closed, or the toast would go into it.
  setTimeout(() => {
    chooseAll(false);
    every.focus();
    toast(outcome.detail, { undo: outcome.entry, sticky: outcome.skipped.length > 0 });
  });
});

suggestParents(bar.querySelector("#many-move form"));
for (const field of bar.querySelectorAll("#many-tag input")) suggestTags(field);
setChoosing(location.hash === "#choose");
