// Lists the unsent text on this device, as its form may never come back: the scene has ended, or the page is gone.

import { element } from "./notices.js";
import { erase, keptTexts } from "./unsent.js";

const section = document.getElementById("unsent");
const list = section.querySelector("ul");
const texts = keptTexts().filter(({ value }) => value.trim());

for (const [place, { key, value }] of texts.sort((one, other) => other.at - one.at).entries()) {
  const id = `unsent-${place}`;
  const text = element("textarea", { id, readonly: "", rows: 3, dir: "auto", "aria-label": "Unsent text" }, value);
  const copy = element("button", { class: "btn small", "data-copy": id }, "Copy");
  const discard = element("button", { class: "btn small quiet" }, "Discard");
  const item = element("li", { class: "stack tight" }, text, element("div", { class: "row" }, copy, discard));
  discard.addEventListener("click", () => {
    erase(key);
    item.remove();
    section.hidden = !list.children.length;
  });
  list.append(item);
}
section.hidden = !texts.length;
