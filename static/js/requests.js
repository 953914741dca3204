// What every request from a page carries, and how its failure is put into words.

export const viewingAs = document.body.dataset.as;
export const LOST = "The connection was lost. Try again: it will not happen twice.";
export const csrf = () => ({ "X-CSRFToken": document.body.dataset.csrf });
export const isAction = (url) => new URL(url, location.href).pathname.includes("/do/");

export function asViewer(url) {
  const address = new URL(url, location.href);
  if (viewingAs && address.origin === location.origin) address.searchParams.set("as", viewingAs);
  return address.href;
}

// crypto.randomUUID does not exist on plain HTTP.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function readReply(status, text) {
  try {
    return JSON.parse(text) ?? {};
  } catch {
    if (status < 400) return {};
    return { detail: status === 413 ? "That is too large to send." : `The server could not do that (${status}).` };
  }
}

export function parse(html) {
  if (/^\s*<!doctype/i.test(html)) return new DOMParser().parseFromString(html, "text/html").body;
  const holder = document.createElement("template");
  holder.innerHTML = html;
  return holder.content;
}
