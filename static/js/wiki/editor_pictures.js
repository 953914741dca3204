// The page editor's pictures, from the picker, the clipboard or a drop. Each is sent at once.

import { toast } from "../notices.js";
import { LOST, csrf, newKey, readReply } from "../requests.js";
import { write } from "./popup.js";

const form = document.getElementById("note-form");
const shelf = document.getElementById("pictures");
const picker = document.getElementById("picture-picker");
const status = document.getElementById("picture-status");
// The text that was last written in, and the one that the picker was opened for. Null is for the main picture.
let writing = form.elements.text;
let pickingFor = null;
let sending = 0;

async function send(file) {
  const body = new FormData();
  body.append("picture", file);
  const headers = { ...csrf(), "Idempotency-Key": newKey() };
  try {
    const response = await fetch(shelf.dataset.upload, { method: "POST", body, headers });
    const reply = readReply(response.status, await response.text());
    if (response.ok) return reply;
    toast(`${file.name}: ${reply.fields?.picture ?? reply.detail}`, { bad: true, sticky: true });
  } catch {
    toast(`${file.name}: ${LOST}`, { bad: true, sticky: true });
  }
}

function addTile({ id, name, width, height }) {
  const tile = shelf.querySelector("template").content.firstElementChild.cloneNode(true);
  tile.querySelector("img").src = `${shelf.dataset.picture.replace("{id}", id)}?size=thumb`;
  tile.querySelector("bdi").textContent = name;
  tile.querySelector("small").textContent = `${width} × ${height}`;
  tile.querySelector("input").value = id;
  tile.querySelector("[data-name]").dataset.name = name;
  return shelf.querySelector("ul").appendChild(tile);
}

function showIn(text, name) {
  const before = text.value.slice(0, text.selectionEnd);
  const gap = before === "" || before.endsWith("\n") ? "" : "\n";
  write(text, `${gap}![[${name}]]\n`, text.selectionEnd);
  form.dispatchEvent(new Event("picture:added"));
}

function count(change) {
  sending += change;
  status.textContent = sending ? `Sending ${sending === 1 ? "a picture" : `${sending} pictures`}…` : "";
  // Saving now would leave the picture out.
  form.querySelector("[data-save]").disabled = sending > 0;
}

async function take(files, text) {
  count(files.length);
  for (const file of files) {
    const picture = await send(file);
    if (picture) {
      const tile = addTile(picture);
      if (picture.reduced) {
        toast(`${file.name} is too large to keep whole. It is now ${picture.width} × ${picture.height}.`, {
          sticky: true,
        });
      }
      if (text) showIn(text, picture.name);
      else tile.querySelector("input").click();
    }
    count(-1);
  }
}

// Until it is touched, a text takes a picture at its end.
for (const text of form.querySelectorAll("textarea")) text.selectionStart = text.value.length;

form.addEventListener("focusin", ({ target }) => target.matches("textarea") && (writing = target));
form.addEventListener("submit", (event) => sending && event.preventDefault());
form.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-tool=picture], [data-name]");
  if (!button) return;
  if (button.dataset.name) {
    writing.focus();
    return showIn(writing, button.dataset.name);
  }
  pickingFor = button.closest(".writing")?.querySelector("textarea");
  picker.multiple = Boolean(pickingFor);
  picker.click();
});
shelf.addEventListener("form:done", ({ target }) => {
  const tile = target.closest("li");
  if (tile.querySelector(":checked")) shelf.querySelector("[name=main_picture][value='']").click();
  tile.remove();
});
picker.addEventListener("change", () => {
  take([...picker.files], pickingFor);
  picker.value = "";
});

form.addEventListener("paste", (event) => {
  const { files, types } = event.clipboardData;
  // A word processor offers a picture of the words that were copied, and it is the words that are meant.
  if (!files.length || (types.includes("text/plain") && types.includes("text/html"))) return;
  event.preventDefault();
  take([...files], writing);
});

// On the whole window, as a file that missed its mark would open in place of the editor.
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => {
  const { target, dataTransfer } = event;
  if (!dataTransfer.files.length) return;
  event.preventDefault();
  const text = target.closest(".writing")?.querySelector("textarea") ?? writing;
  take([...dataTransfer.files], shelf.contains(target) ? null : text);
});
