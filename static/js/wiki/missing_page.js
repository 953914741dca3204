// Makes the page that a link asks for, without leaving the text.

import { openDialog } from "../notices.js";
import { awaken, fetchFragment, loadStyle } from "./loading.js";

let opening = false;

export async function open(link) {
  if (opening) return;
  opening = true;
  const [form] = await Promise.all([fetchFragment(link.href), loadStyle("css/finding.css")]);
  opening = false;
  if (form) awaken(openDialog("Make the page", form));
}
