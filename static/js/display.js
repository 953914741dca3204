// Nobody scrolls a TV, so the table display takes the largest type at which all of it fits.

import { thinLabels } from "./atlas/still.js";

const SMALLEST = 0.2;
const HALVINGS = 7;
const page = document.documentElement;

function fitsAt(scale) {
  page.style.setProperty("--fit", scale);
  return document.querySelector("main").getBoundingClientRect().bottom + scrollY <= page.clientHeight;
}

function fit() {
  fitType();
  thinLabels();
}

function fitType() {
  if (fitsAt(1)) return;
  let [fits, spills] = [SMALLEST, 1];
  for (let step = 0; step < HALVINGS; step++) {
    const between = (fits + spills) / 2;
    if (fitsAt(between)) fits = between;
    else spills = between;
  }
  fitsAt(fits);
}

const changes = { subtree: true, childList: true, characterData: true, attributeFilter: ["hidden"] };
new MutationObserver(fit).observe(document.body, changes);
addEventListener("resize", fit);
// A picture takes its room once it has loaded.
document.addEventListener("load", fit, true);
document.fonts.addEventListener("loadingdone", fit);
fit();
