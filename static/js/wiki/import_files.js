// Sends the chosen or dropped files once. The server keeps them, and the preview's address names them.

import { clearRefusal, showRefusal } from "../forms.js";
import { csrf, readReply } from "../requests.js";

const form = document.getElementById("import-files");
const sending = form.querySelector(".import-sending");
const [words, bar] = sending.querySelector("label").children;
const cancel = sending.querySelector("button");
const inMegabytes = (bytes) => (bytes / 2 ** 20).toLocaleString("en", { maximumFractionDigits: bytes < 1e7 ? 1 : 0 });
// The server would skip these too, but a vault's `.git` can be larger than the vault.
const isClutter = (name) => name.startsWith(".") || name === "node_modules";
let request;

function show(text, share) {
  form.ariaBusy = text ? "true" : null;
  sending.hidden = !text;
  words.textContent = text;
  cancel.disabled = share === undefined;
  if (share === undefined) bar.removeAttribute("value");
  else bar.value = share;
}

function refuse(detail) {
  show("");
  showRefusal(form, { detail });
}

// Each is a file and its path.
function send(files) {
  const size = files.reduce((sum, [file]) => sum + file.size, 0);
  if (!files.length) return refuse("There is no file in that.");
  if (size > form.dataset.largest) return refuse(form.dataset.tooLarge);
  const body = new FormData();
  for (const [file] of files) body.append("file", file);
  body.append("path", files.map(([, path]) => path.replace(/[\r\n]/g, " ")).join("\n"));
  clearRefusal(form);
  const label = `Sending ${size < 1e5 ? "it" : `${inMegabytes(size)} MB`}…`;
  show(label, 0);
  // `fetch` cannot tell how far an upload has come.
  request = new XMLHttpRequest();
  request.upload.onprogress = ({ loaded, total }) => (bar.value = loaded / total);
  request.upload.onload = () => show("Reading your wiki…");
  request.onabort = () => show("");
  request.onerror = () => refuse("The connection was lost, or a file could not be read. Nothing was imported.");
  request.onload = () => {
    const reply = readReply(request.status, request.responseText);
    if (reply.upload) location.assign(`${form.dataset.preview}?upload=${reply.upload}`);
    else refuse(reply.detail);
  };
  request.open("POST", form.dataset.url);
  for (const header of Object.entries(csrf())) request.setRequestHeader(...header);
  request.send(body);
}

async function* filesIn(entry) {
  if (entry.isFile) return yield [await new Promise(entry.file.bind(entry)), entry.fullPath.slice(1)];
  const reader = entry.createReader();
  // A folder is read in batches, until one is empty.
  for (let batch; (batch = await new Promise(reader.readEntries.bind(reader))).length;) {
    for (const inner of batch) if (!isClutter(inner.name)) yield* filesIn(inner);
  }
}

async function sendDropped({ items, files }) {
  // These can be had only during the event.
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter(Boolean);
  if (!entries.some((entry) => entry.isDirectory)) return send([...files].map((file) => [file, file.name]));
  show("Opening the folder…");
  const found = [];
  try {
    for (const entry of entries) for await (const each of filesIn(entry)) found.push(each);
  } catch {
    return refuse("The browser could not read that folder. Make a zip of it, and drop that.");
  }
  send(found);
}

form.addEventListener("change", ({ target }) => {
  const files = [...target.files].map((file) => [file, file.webkitRelativePath || file.name]);
  // So that the same file can be chosen again.
  target.value = "";
  send(files.filter(([, path]) => !path.split("/").slice(1).some(isClutter)));
});
cancel.addEventListener("click", () => request.abort());

// Anywhere on the page, as a near miss would open the file in place of it.
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  form.classList.add("awaited");
});
document.addEventListener("dragleave", () => form.classList.remove("awaited"));
document.addEventListener("drop", (event) => {
  event.preventDefault();
  form.classList.remove("awaited");
  if (!form.hasAttribute("aria-busy")) sendDropped(event.dataTransfer);
});
// Back from the preview.
addEventListener("pageshow", () => show(""));
