// For work that the server does by itself, which is no history and so is not on the stream.

import { refresh } from "./regions.js";

const BRISK = 700;
const IDLE = 5000;
let last = Date.now();
let waiting = false;

setInterval(async () => {
  const working = document.querySelector("[data-working], form[aria-busy]");
  if (waiting || document.hidden || (!working && Date.now() - last < IDLE)) return;
  waiting = true;
  await refresh().finally(() => (waiting = false));
  last = Date.now();
}, BRISK);
