// A page of the wiki over the screen that one is on, which stays as it is.

import { openDialog } from "../notices.js";
import { takeBack } from "./going_back.js";
import { awaken, fetchFragment, loadStyle } from "./loading.js";

const styles = Promise.all(["css/wiki.css", "css/finding.css"].map(loadStyle));
let dialog = null;
// The pages that have been opened since it appeared: each one's address, and how far it was read.
let trail = [];
let latest = null;

export async function open(link) {
  if (dialog) trail.at(-1).scrolled = dialog.scrollTop;
  const page = { url: `${link.pathname}over/`, part: decodeURIComponent(link.hash.slice(1)) };
  await show([...trail, page]);
}

async function show(pages) {
  const page = (latest = pages.at(-1));
  const [contents] = await Promise.all([fetchFragment(page.url), styles]);
  if (!contents || page !== latest) return;
  trail = pages;
  dialog ??= begin();
  dialog.firstElementChild.replaceChildren(contents);
  dialog.setAttribute("aria-label", dialog.querySelector("h1").textContent);
  dialog.querySelector("[data-previous]").hidden = trail.length < 2;
  awaken(dialog);
  dialog.querySelector(".over-page").focus({ preventScroll: true });
  dialog.scrollTop = page.scrolled ?? 0;
  if (page.part && !page.scrolled) dialog.querySelector(`#${CSS.escape(page.part)}`)?.scrollIntoView();
}

function begin() {
  const made = openDialog("A page", document.createElement("div"));
  made.className = "over";
  // What is done on the page does not close it.
  made.toggleAttribute("data-stay");
  const stepBack = () => (trail.length > 1 ? show(trail.slice(0, -1)) : made.close());
  takeBack(made, stepBack);
  made.addEventListener("click", ({ target }) => {
    if (target === made) made.close();
    else if (target.closest("[data-previous]")) stepBack();
  });
  made.addEventListener("close", () => {
    [dialog, trail, latest] = [null, [], null];
    // Its pieces need no more news.
    htmx.trigger(document.body, "live:regions");
  });
  return made;
}
