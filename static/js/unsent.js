// Keeps what is typed into a `do:` form on this device, until the form is sent or reset.

import { applyConditions, controlsIn, isChoice, isDirty } from "./controls.js";
import { added, element, toast } from "./notices.js";
import { viewingAs } from "./requests.js";

const KEPT_FOR = 30 * 24 * 60 * 60 * 1000;
// Two sites may share a host, and with it the storage.
const SITE = `unsent ${new URL("..", import.meta.url).pathname} `;
const { account } = document.body.dataset;
const OWN = `${SITE}${account} `;

// What this page has stored for each field: its `key`, its `value`, and the `base` that it was typed over.
// A tab touches only these, so it never drops what another tab has typed.
const records = new WeakMap();
const met = new WeakSet();

// Faces of real dice belong to one throw, and a webhook's address or a password is a secret.
const isProse = (field) => field.matches("textarea, input:is(:not([type]), [type=text]):not([inputmode])");
const isPick = (field) => isChoice(field) || field.matches("select, [type=number]");
const valueOf = (field) => (isChoice(field) ? field.checked : field.value);
const sameText = (one, other) => one.trim() === other.trim();

function fieldsOf(form) {
  if (!account || viewingAs || !form?.matches(":is([action*='/do/'], [data-unsent]):not([data-forget])")) return [];
  return controlsIn(form).filter((field) => field.name && (isProse(field) || isPick(field)));
}

function keyOf(field) {
  const { form, name, value } = field;
  // An id that starts with "~" was made up by morph.js, and a fresh page does not have it.
  const id = form.getAttribute("id")?.replace(/^~.*/, "") ?? "";
  const place = form.dataset.unsent ?? `${form.getAttribute("action")}${id}`;
  return OWN + (field.dataset.unsent ?? `${place} ${name} ${isChoice(field) ? value : ""}`);
}

// A browser may block its storage, or find it full.
function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return null;
  }
}

const read = (key) => withStorage((storage) => JSON.parse(storage.getItem(key)));
export const erase = (key) => withStorage((storage) => storage.removeItem(key));
const storedKeys = () => (withStorage(Object.keys) ?? []).filter((key) => key.startsWith(SITE));

let warned = false;
function write(field, record) {
  records.set(field, record);
  const text = JSON.stringify({ ...record, prose: isProse(field), at: Date.now() });
  if (withStorage((storage) => storage.setItem(record.key, text)) !== null) return;
  // An older copy must not come back in place of this one.
  erase(record.key);
  if (!warned) toast("This browser cannot keep what you type. Save it before you leave.", { bad: true });
  warned = true;
}

export const keptTexts = () =>
  storedKeys()
    .map(read)
    .filter((record) => record?.prose);

export function forget(fields) {
  for (const field of fields.filter((each) => records.has(each))) {
    erase(records.get(field).key);
    records.delete(field);
    field.form?.querySelector("[data-added=unsent]")?.remove();
  }
}

// Picks are kept beside the text, or a secret page could come back as a public one.
export function keep(form) {
  const fields = fieldsOf(form);
  const changed = fields.filter(isDirty);
  if (!changed.some(isProse)) return forget(fields);
  for (const field of fields) {
    const [old, key, value] = [records.get(field), keyOf(field), valueOf(field)];
    if (old && (old.key !== key || !changed.includes(field))) erase(old.key);
    if (!changed.includes(field)) records.delete(field);
    else if (old?.key !== key || old.value !== value) write(field, { base: field.defaultValue, ...old, key, value });
  }
}

// A request that got no answer is kept with its text, so that sending it again after a reload acts once.
const firstKept = (form) => controlsIn(form).find((field) => isProse(field) && records.has(field));
export const keptRequest = (form) => records.get(firstKept(form))?.request;

export function keepRequest(form, request) {
  const field = firstKept(form);
  if (field) write(field, { ...records.get(field), request });
}

// Say that the form holds unsent text, and quote any `newer` texts that saving it would replace.
export function markUnsent(form, newer = []) {
  if (!firstKept(form) || form.querySelector("[data-added=unsent]")) return;
  const words = newer.length ? "Unsent text. Saving it replaces this newer text:" : "Unsent text, kept on this device.";
  const note = added("unsent", { class: "notice warn small row", role: "status" });
  note.append(element("span", { class: "grow" }, words));
  // This holds back an autosave, as a conflict that the server reports does.
  note.toggleAttribute("data-conflict", newer.length > 0);
  for (const text of newer) note.append(element("blockquote", { class: "typed", dir: "auto" }, text || "(blank)"));
  const buttons = element("span", { class: "row" });
  if ("autosave" in form.dataset) buttons.append(element("button", { class: "btn small" }, "Save mine"));
  buttons.append(element("button", { type: "reset", class: "btn small" }, newer.length ? "Discard mine" : "Discard"));
  note.append(buttons);
  firstKept(form).closest("form > *").before(note);
}

function restoreForm(form) {
  const fields = fieldsOf(form).filter((field) => !met.has(field));
  for (const field of fields) {
    met.add(field);
    const record = read(keyOf(field));
    if (record && !isDirty(field)) records.set(field, record);
  }
  const kept = fields.filter((field) => records.has(field));
  // Text that the server has by now was saved as the page closed.
  const texts = kept.filter((field) => isProse(field) && !sameText(records.get(field).value, field.defaultValue));
  if (!texts.length) return;
  for (const field of [...texts, ...kept.filter(isPick)]) {
    const { value } = records.get(field);
    if (isChoice(field)) field.checked = value;
    else if (!field.options || [...field.options].some((option) => option.value === value)) field.value = value;
  }
  applyConditions(form);
  const overtaken = texts.filter((field) => !sameText(records.get(field).base, field.defaultValue));
  markUnsent(
    form,
    overtaken.map((field) => field.defaultValue),
  );
  for (const field of texts) {
    for (let fold = field; (fold = fold.closest("details:not([open], .menu)"));) fold.open = true;
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

// Fill in the forms that are new to the page, and note what an update has done to the others.
export function restore(root) {
  for (const form of root.closest("form") ? [root.closest("form")] : root.querySelectorAll("form")) {
    restoreForm(form);
    keep(form);
  }
}

for (const event of ["htmx:load", "morphed"]) document.addEventListener(event, ({ target }) => restore(target));
for (const event of ["input", "change"]) document.addEventListener(event, ({ target }) => keep(target.form));
document.addEventListener("reset", ({ target }) => forget(controlsIn(target)));
// Back can show a page just as it was left.
addEventListener("pagehide", () => document.querySelectorAll("form[data-forget]").forEach((form) => form.reset()));

// A sign-in that has merely lapsed keeps its text, for when the same person signs in again.
document.addEventListener("submit", ({ target }) => "signsOut" in target.dataset && storedKeys().forEach(erase));
for (const key of storedKeys()) {
  if ((account && !key.startsWith(OWN)) || Date.now() - read(key)?.at > KEPT_FOR) erase(key);
}
