// Sends forms and one-click buttons to the `do:` routes, and shows what came of it.

import { applyConditions, controlsIn, isDirty, resetLater, snapshot } from "./controls.js";
import { added, confirmed, element, toast } from "./notices.js";
import { refresh } from "./regions.js";
import { LOST, csrf, isAction, newKey, readReply, viewingAs } from "./requests.js";
import { forget, keep, keepRequest, keptRequest } from "./unsent.js";

// A second tap this soon is a slip of the thumb, even if the server has answered the first.
const DOUBLE_TAP = 350;
const PATIENCE = 30000;
const LEAVING = 3000;
const unanswered = new WeakMap();
const lastTap = new WeakMap();
const saveAgain = new WeakSet();
const refusedAt = new WeakMap();

const named = (form, name) => controlsIn(form).filter((control) => control.name.split(".")[0] === name);
const isForm = (node) => node.tagName === "FORM";
const inWords = (value) =>
  value && typeof value === "object" ? Object.values(value).map(inWords).join(", ") : `${value ?? ""}`;

function fieldsOf(form, button) {
  const fields = new FormData(form);
  const controls = controlsIn(form);
  const dirty = new Set(controls.filter(isDirty).map((control) => control.name));
  // The fields of one list or object are sent together, or not at all.
  for (const whole of form.querySelectorAll("[data-whole]")) {
    if (controlsIn(whole).some(isDirty)) for (const { name } of controlsIn(whole)) dirty.add(name);
  }
  for (const control of controls) {
    const { name, type } = control;
    const editing = fields.has("version") && !control.closest("[data-sends-all]");
    const unchanged = editing && type !== "hidden" && !dirty.has(name);
    const optional = type === "file" || control.closest("[data-skip-blank]");
    // What the form would send counts, and not this control's value: it may be a group's unpicked "None".
    const blank = fields.getAll(name).every((sent) => sent === "" || sent.name === "");
    if (unchanged || (optional && blank)) fields.delete(name);
  }
  if (button?.name) fields.append(button.name, button.value);
  return fields;
}

// Multipart would turn each line break into CRLF, so it is for files alone.
function encode(fields) {
  return [...fields.values()].some((value) => value instanceof File) ? fields : new URLSearchParams(fields);
}

async function post(origin, url, body) {
  // The same request after a lost connection carries the same key, so that it happens once.
  const request = `${url} ${[...body].map(([name, value]) => [name, value.name ?? value])}`;
  const earlier = unanswered.get(origin) ?? keptRequest(origin);
  const key = earlier?.request === request ? earlier.key : newKey();
  unanswered.set(origin, { request, key });
  keepRequest(origin, { request, key });
  try {
    const signal = body instanceof FormData ? null : AbortSignal.timeout?.(PATIENCE);
    // Leaving the page is what sets off an autosave, so that must not cut it short. Browsers allow 64 KB.
    const keepalive = "autosave" in origin.dataset && !(body instanceof FormData) && `${body}`.length < 30000;
    const headers = { ...csrf(), "Idempotency-Key": key };
    const response = await fetch(url, { method: "POST", body, signal, keepalive, headers });
    const reply = readReply(response.status, await response.text());
    // A proxy's 5xx does not say whether the server acted.
    if (response.status < 500) unanswered.delete(origin);
    return [response.ok, reply, response.headers.get("Undoable-Entry")];
  } catch {
    return [false, { code: "connection_lost", detail: LOST }];
  }
}

export function clearRefusal(form) {
  for (const note of form.querySelectorAll("[data-added=refusal]")) note.remove();
  for (const control of form.querySelectorAll("[aria-invalid]")) control.removeAttribute("aria-invalid");
}

export function showRefusal(form, reply) {
  if (!isForm(form) || !form.isConnected) return toast(reply.detail, { bad: true });
  clearRefusal(form);
  const note = added("refusal", { class: "notice refusal", role: "alert" }, reply.detail);
  const faulty = Object.keys(reply.fields ?? reply.current ?? {}).flatMap((name) => named(form, name));
  for (const control of faulty) control.setAttribute("aria-invalid", "true");
  if (reply.code === "stale_version") {
    for (const version of named(form, "version")) version.value = reply.version;
    note.toggleAttribute("data-conflict");
    if (!form.querySelector("button:not([type=button], [type=reset])")) {
      form.append(added("refusal", {}, element("button", { class: "btn" }, "Save mine")));
    }
    note.append(" Yours is still here: save again to replace theirs.");
    for (const value of Object.values(reply.current ?? {})) {
      note.append(element("blockquote", { class: "typed", dir: "auto" }, inWords(value) || "(blank)"));
    }
  }
  form.append(note);
  refusedAt.set(note, form.closest(".on-table")?.textContent);
  if (!note.offsetParent) toast(reply.detail, { bad: true });
  note.scrollIntoView({ block: "nearest" });
}

// A refusal on a roll's card was about the roll and the words as they were, so it goes when either changes.
function dropOutdatedRefusals({ type, target }) {
  for (const note of document.querySelectorAll(".on-table [data-added=refusal]")) {
    const form = note.closest("form");
    const retyped = type === "input" && target.form === form;
    if (retyped || refusedAt.get(note) !== form.closest(".on-table").textContent) clearRefusal(form);
  }
}
document.addEventListener("input", dropOutdatedRefusals);
document.addEventListener("morphed", dropOutdatedRefusals);

function showOnce(origin, value, label) {
  const place = isForm(origin) ? origin : origin.parentNode;
  place.querySelector("[data-added=shown]")?.remove();
  const field = element("input", { readonly: "", value, "aria-label": label });
  const copy = element("button", { type: "button", class: "btn", "data-copy": "" }, "Copy");
  const row = element("div", { class: "copy" }, field, copy);
  place.append(added("shown", { class: "notice good stack tight", role: "status" }, element("b", {}, label), row));
  field.select();
}

export function closeAround(node) {
  const around = node.closest("dialog, details");
  if (around?.tagName === "DIALOG") return around.close();
  if (!around) return;
  const hadFocus = around.contains(document.activeElement);
  around.open = false;
  if (hadFocus) around.querySelector("summary").focus();
}

async function succeed(origin, url, options, reply, entry, { markSaved, clearSent }) {
  const keeps = ["keep", "autosave"].some((option) => option in options);
  if (isForm(origin)) {
    if (keeps || url.endsWith("/edit/")) markSaved();
    else clearSent();
    for (const control of controlsIn(origin)) if (control.type === "file") control.value = "";
    if ("version" in reply && url.endsWith("/edit/")) {
      for (const version of named(origin, "version")) version.value = reply.version;
    }
    applyConditions(origin);
    // Whatever was typed while it was on its way is still unsent.
    keep(origin);
  }
  origin.dispatchEvent(new CustomEvent("form:done", { bubbles: true, detail: reply }));
  if ("next" in options) {
    const next = options.next.replace(/\{(\w+)\}/g, (_, name) => reply[name]);
    if (next) location.assign(next);
    else location.reload();
    // It stays busy while the next page loads, so that an impatient tap does not act again.
    return new Promise((resolve) => setTimeout(resolve, LEAVING));
  }
  const closes = isForm(origin) ? origin : origin.closest("dialog, .menu");
  if (options.show) {
    if (reply[options.show]) showOnce(origin, reply[options.show], options.showLabel ?? "Copy this now");
    else showRefusal(origin, { detail: "It was made, but the reply was lost. Make another." });
  } else if (closes && !keeps && !("stay" in options) && !closes.closest("dialog, details")?.matches("[data-stay]")) {
    closeAround(closes);
  }
  if (options.toast) toast(options.toast, { undo: "undo" in options ? entry : null });
  refresh();
}

async function send(origin, url, button) {
  if (viewingAs) return toast("Nothing can be changed while you view as someone else.", { bad: true });
  if (origin.hasAttribute("aria-busy")) return;
  const options = { ...origin.dataset, ...button?.dataset };
  origin.setAttribute("aria-busy", "true");
  try {
    const verb = (button ?? origin).textContent.trim();
    if (options.confirm && !(await confirmed(options.confirm, verb && verb.length < 30 ? verb : "Yes"))) return;
    const body = isForm(origin) ? encode(fieldsOf(origin, button)) : new URLSearchParams(options.send);
    const markSaved = snapshot(origin);
    const clearSent = resetLater(origin);
    // A live update may take the form apart before the reply is here.
    const sent = controlsIn(origin);
    const [ok, reply, entry] = await post(origin, url, body);
    clearRefusal(origin);
    if (ok) {
      forget(sent);
      return await succeed(origin, url, options, reply, entry, { markSaved, clearSent });
    }
    saveAgain.delete(origin);
    showRefusal(origin, reply);
    origin.dispatchEvent(new CustomEvent("form:refused", { bubbles: true, detail: reply }));
  } finally {
    origin.removeAttribute("aria-busy");
    if (saveAgain.delete(origin)) origin.requestSubmit();
  }
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  const url = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  if (event.defaultPrevented) return;
  if (url && isAction(url)) {
    event.preventDefault();
    send(form, url, submitter);
  } else if (viewingAs && form.method === "get" && !named(form, "as").length) {
    form.append(element("input", { type: "hidden", name: "as", value: viewingAs }));
  }
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-post], form[action*='/do/'] button:not([type=button], [type=reset])");
  if (!button) return;
  const slip = event.detail > 1 && event.timeStamp - lastTap.get(button) < DOUBLE_TAP;
  lastTap.set(button, event.timeStamp);
  if (slip || button.dataset.post) event.preventDefault();
  if (!slip && button.dataset.post) send(button, button.dataset.post);
});

let pressed;
document.addEventListener("mousedown", ({ target }) => (pressed = target.closest("button:not([type=button])")));
document.addEventListener("mouseup", () => (pressed = null));

// A typed field reports its change only as it is left, which would move things under the press that leaves it.
document.addEventListener("input", ({ target: { form } }) => form && applyConditions(form));

document.addEventListener("change", ({ target: { form } }) => {
  if (!form) return;
  applyConditions(form);
  // Saving again wins a conflict, so it must never happen by itself, nor by the press that met the conflict.
  const waits = form.querySelector("[data-conflict]") || pressed?.form === form;
  if (waits || !form.hasAttribute("data-autosave")) return;
  if (form.hasAttribute("aria-busy")) saveAgain.add(form);
  else form.requestSubmit();
});

document.addEventListener("reset", ({ target: form }) => {
  clearRefusal(form);
  setTimeout(() => applyConditions(form));
});
