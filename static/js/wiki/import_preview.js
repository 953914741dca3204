// Starts the import that the preview shows, and follows it until its report is there.

import { clearRefusal, showRefusal } from "../forms.js";
import { csrf, readReply } from "../requests.js";

const LOOK_EVERY = 700;
const LOST = "The connection was lost. If the import had begun it goes on, and this page will find it.";
const form = document.getElementById("import-plan");
const dialog = document.getElementById("importing");
// The server answers it with the progress so far, or sends the browser on to the report.
const look = () => htmx.trigger(dialog.firstElementChild, "look");
let looking;

// Most folders and tags are left as they were found.
function dropBlanks(fields) {
  for (const name of new Set(fields.keys())) {
    const values = fields.getAll(name).filter(Boolean);
    fields.delete(name);
    for (const value of values) fields.append(name, value);
  }
  return fields;
}

function refuse(reply) {
  dialog.close();
  showRefusal(form, reply);
}

form.addEventListener("htmx:configRequest", ({ detail }) => dropBlanks(detail.formData));

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  clearRefusal(form);
  dialog.showModal();
  looking ??= setInterval(look, LOOK_EVERY);
  const body = new URLSearchParams(dropBlanks(new FormData(form)));
  const response = await fetch(form.dataset.url, { method: "POST", body, headers: csrf() }).catch(() => null);
  if (response?.ok) return look();
  // A proxy may give up on a long request, but the import does not.
  if (!response || [502, 504, 524].includes(response.status)) {
    return dialog.querySelector("progress[value]") || refuse({ detail: LOST });
  }
  looking = void clearInterval(looking);
  refuse(readReply(response.status, await response.text()));
});
