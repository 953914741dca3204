// Updating part of a page without taking away what the person is doing there.

import { applyConditions, chosen, controlsIn, isChoice, isDirty, isText } from "./controls.js";
import { announce, toast } from "./notices.js";
import { asViewer, viewingAs } from "./requests.js";

const DAY = { day: "numeric", month: "short", year: "numeric" };
const HOUR = { hour: "numeric", minute: "2-digit" };
const MEETING = { weekday: "short", ...DAY, ...HOUR, timeZoneName: "short" };
// A "day" has no time of its own, so it is the same day in every zone.
const STYLES = { date: DAY, day: { ...DAY, timeZone: "UTC" }, time: HOUR, meeting: MEETING };
const formats = {};
const OURS = ["aria-busy", "aria-invalid"];

// Make the server's HTML ready for this viewer.
export function prepare(root) {
  for (const time of root.querySelectorAll("time[data-style]")) {
    const moment = new Date(time.dateTime);
    const isToday = moment.toDateString() === new Date().toDateString();
    const style = time.dataset.style === "recent" && isToday ? "time" : time.dataset.style;
    formats[style] ??= new Intl.DateTimeFormat([], STYLES[style] ?? { ...DAY, ...HOUR });
    time.textContent = formats[style].format(moment);
  }
  if (root.querySelector("[data-moment]")) import("./moments.js").then(({ fillMoments }) => fillMoments());
  // Or the browser would keep a copy of its own, and bring it back over newer text or for another account.
  for (const form of root.querySelectorAll("form[action*='/do/']")) form.setAttribute("autocomplete", "off");
  if (!viewingAs) return;
  for (const link of root.querySelectorAll("a[href]:not([data-leave], [href^='#'])")) {
    link.href = asViewer(link.getAttribute("href"));
  }
}

// Bring script-driven state in line with what is now in the page.
export function settle(root) {
  applyConditions(root.closest("form") ?? root);
  for (const dialog of root.querySelectorAll("dialog[data-modal]:not([open])")) dialog.showModal();
}

// Elements are matched by id. Without one, typed text could slide into a neighbour's form when a list grows.
function identify(root) {
  const taken = new Map();
  const name = (node, key) => {
    taken.set(key, (taken.get(key) ?? 0) + 1);
    const id = node.getAttribute("id");
    if (!id || id.startsWith("~"))
      node.setAttribute("id", `~${key.replace(/\W/g, (mark) => mark.charCodeAt())}~${taken.get(key)}`);
  };
  for (const form of root.querySelectorAll("form")) {
    name(form, `${form.getAttribute("action")}${form.querySelector("[name]:not([type=hidden])")?.name}`);
  }
  for (const control of controlsIn(root)) {
    // A form around the root is not in the reply, so it cannot be part of a name.
    const form = control.closest("form");
    const prefix = form !== root && root.contains(form) ? form.getAttribute("id") : "";
    name(control, `${prefix}${control.name}${isChoice(control) ? control.value : ""}`);
  }
}

// The fields whose values must stay: those changed, the rest of their radio group, and their form's version.
function heldIn(root) {
  const controls = controlsIn(root);
  const dirty = controls.filter(isDirty);
  const follows = (control, changed) =>
    control.form === changed.form &&
    (control.name === "version" || (control.type === "radio" && control.name === changed.name));
  return new Set([...dirty, ...controls.filter((control) => dirty.some((changed) => follows(control, changed)))]);
}

// A region with a URL of its own is sent its own piece.
const isLeftAlone = ({ dataset }, next) => "frozen" in dataset || (dataset.live && dataset.live === next.dataset.live);

// `fresh` is the target's new self or, with `inner`, holds its new contents.
export function morph(target, fresh, { inner = false, reset = false } = {}) {
  prepare(fresh);
  identify(target);
  identify(fresh);
  target.dispatchEvent(new CustomEvent("morphing", { bubbles: true }));
  const typing = document.activeElement;
  const held = reset ? new Set(isText(typing) && target.contains(typing) ? [typing] : []) : heldIn(target);
  const picks = [...held].filter((control) => control.options).map((select) => [select, chosen(select)]);
  const drafts = [...held].filter((control) => isText(control) && !control.closest("[aria-busy]"));
  const known = new Set([...target.querySelectorAll("[data-announce]")].map((node) => node.id));

  Idiomorph.morph(target, inner ? [...fresh.childNodes] : fresh, {
    morphStyle: inner ? "innerHTML" : "outerHTML",
    callbacks: {
      beforeNodeMorphed(node, next) {
        if (node === target || !node.dataset) return true;
        // Most of a region is as it was, and the browser can tell that far faster than a walk through it.
        return !isLeftAlone(node, next) && (reset || !node.isEqualNode(next));
      },
      beforeNodeRemoved: (node) => !node.hasAttribute?.("data-added"),
      beforeAttributeUpdated(name, node) {
        if (name === "open" || OURS.includes(name)) return false;
        return !(held.has(node) && (name === "value" || name === "checked"));
      },
    },
  });

  for (const [select, values] of picks) {
    const options = [...select.options];
    if (!options.some((option) => values.includes(option.value))) continue;
    for (const option of options) option.selected = values.includes(option.value);
  }
  for (const draft of drafts.filter((control) => !control.isConnected && control.value.trim() && !reset)) {
    toast(`The game moved on, and that form has closed. You had typed:\n${draft.value}`, { sticky: true });
  }
  if (typing.isConnected && document.activeElement === document.body) typing.focus({ preventScroll: true });
  for (const node of target.querySelectorAll("[data-announce]")) {
    if (known.has(node.id)) continue;
    node.classList.add("fresh");
    announce(node.dataset.announce || node.textContent);
  }
  settle(target);
  htmx.process(target);
  target.dispatchEvent(new CustomEvent("morphed", { bubbles: true }));
}

// Take the target's own element from the reply if it is there. Otherwise the reply is its contents.
export function morphFrom(target, reply, options = {}) {
  const id = target.getAttribute("id");
  const self = id && reply.querySelector(`#${CSS.escape(id)}`);
  if (self) morph(target, self, options);
  else if (reply.nodeName !== "BODY") morph(target, reply, { ...options, inner: true });
}
