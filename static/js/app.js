// Starts the page, and gives htmx the same manners as the forms have.

import { clearRefusal, showRefusal } from "./forms.js";
import { morphFrom, prepare, settle } from "./morph.js";
import { toast } from "./notices.js";
import { asViewer, csrf, readReply, viewingAs } from "./requests.js";

htmx.defineExtension("morph", {
  isInlineSwap: (style) => style.startsWith("morph"),
  handleSwap(style, target, fragment) {
    if (!style.startsWith("morph")) return false;
    morphFrom(target, fragment, { reset: style === "morph:reset" });
    return [target];
  },
});

document.addEventListener("htmx:configRequest", ({ detail }) => {
  Object.assign(detail.headers, csrf());
  if (viewingAs) detail.path = asViewer(detail.path);
});

// htmx ignores a refusal, which would look like a dead button.
document.addEventListener("htmx:responseError", ({ detail: { elt, xhr } }) => {
  showRefusal(elt.closest("form") ?? elt, readReply(xhr.status, xhr.responseText));
});
document.addEventListener("htmx:sendError", () => {
  if (document.body.dataset.stream) document.dispatchEvent(new Event("live:lost"));
  else toast("The server cannot be reached. Try again in a moment.", { bad: true });
});
// Whatever a live update sets off must leave a shown refusal alone.
document.addEventListener("htmx:beforeRequest", ({ detail: { elt, requestConfig } }) => {
  const form = elt.closest("form");
  if (form && requestConfig.triggeringEvent?.isTrusted) clearRefusal(form);
});
document.addEventListener("htmx:load", ({ target }) => {
  prepare(target);
  settle(target);
});

prepare(document.body);
settle(document.body);
