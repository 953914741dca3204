// Fetching what the wiki shows on other screens.

import { element, toast } from "../notices.js";
import { asViewer, parse, readReply } from "../requests.js";

export const UNREACHABLE = "The server cannot be reached. Try again in a moment.";

// `path` is from the folder of static files.
export function loadStyle(path) {
  const { href } = new URL(`../../${path}`, import.meta.url);
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  const link = document.head.appendChild(element("link", { rel: "stylesheet", href }));
  return new Promise((resolve) => (link.onload = link.onerror = resolve));
}

// Null if it was refused or lost, which a toast has then said.
export async function fetchFragment(url, options = {}) {
  try {
    const response = await fetch(asViewer(url), { ...options, headers: { "HX-Request": "true", ...options.headers } });
    const text = await response.text();
    if (response.ok && !response.redirected) return parse(text);
    const cause = response.redirected ? "You have been signed out." : readReply(response.status, text).detail;
    toast(cause, { bad: true });
  } catch {
    toast(UNREACHABLE, { bad: true });
  }
  return null;
}

// Give new content its times, live pieces and unsent text, as htmx does for its own.
export function awaken(node) {
  htmx.process(node);
  htmx.trigger(node, "htmx:load");
}
