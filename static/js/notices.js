// Telling the person something: toasts, questions, and words for a screen reader.

const toasts = document.getElementById("toasts");
const announcer = document.getElementById("announcer");
let made = 0;

export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

// Something that script puts into a live region. Its id and mark keep an update from taking it away.
export function added(kind, attributes, ...children) {
  return element("div", { id: `added-${++made}`, "data-added": kind, ...attributes }, ...children);
}

// While a modal dialog is open, nothing outside it can be seen or pressed.
export function topLayer() {
  return [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
}

// `undo` is the number of the history entry that the toast offers to undo.
export function toast(text, { bad = false, sticky = false, undo = null } = {}) {
  if (toasts.parentNode !== topLayer()) topLayer().append(toasts);
  for (const old of toasts.querySelectorAll(".toast:not(.sticky)")) old.remove();
  const classes = `toast${bad ? " bad" : ""}${sticky ? " sticky" : ""}`;
  const note = element("div", { class: classes }, element("span", {}, text));
  const { undoUrl } = document.body.dataset;
  if (undo && undoUrl) {
    note.append(element("button", { type: "button", "data-dialog": `${undoUrl}?entry=${undo}` }, "Undo"));
  }
  note.append(element("button", { type: "button", "aria-label": "Dismiss" }, "×"));
  note.addEventListener("click", (event) => event.target.matches("button") && setTimeout(() => note.remove()));
  toasts.append(note);
  if (!sticky) setTimeout(() => note.matches(":hover, :focus-within") || note.remove(), bad ? 10000 : 6000);
}

export function announce(text) {
  // One roll may appear in two regions.
  if ([...announcer.children].some((line) => line.textContent === text)) return;
  const line = announcer.appendChild(element("p", {}, text));
  setTimeout(() => line.remove(), 5000);
}

export function openDialog(label, ...children) {
  const dialog = element("dialog", { "aria-label": label, class: "stack" }, ...children);
  dialog.addEventListener("close", () => {
    if (dialog.contains(toasts)) document.body.append(toasts);
    dialog.remove();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

export function confirmed(question, verb) {
  const yes = element("button", { class: "btn primary" }, verb);
  const no = element("button", { class: "btn", "data-close": "", autofocus: "" }, "Cancel");
  const buttons = element("div", { class: "row end" }, no, yes);
  const dialog = openDialog("Are you sure?", element("p", {}, question), buttons);
  yes.addEventListener("click", () => dialog.close("yes"));
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes")));
}
