// Makes the page that a link asks for, without leaving the text.

import { openDialog } from "../notices.js";
import { awaken, fetchFragment } from "./loading.js";

let opening = false;

export async function open(link) {
  if (opening) return;
  opening = true;
  const form = await fetchFragment(link.href);
  opening = false;
  if (form) awaken(openDialog("Make the page", form));
}
