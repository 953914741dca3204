// A picture over the whole screen, to zoom by finger, wheel or keyboard.

import PhotoSwipe from "../../vendor/photoswipe/photoswipe.esm.min.js";
import { openDialog, toast } from "../notices.js";
import { takeBack } from "./going_back.js";
import { UNREACHABLE, loadStyle } from "./loading.js";

const STEP = 1.6;
const styles = Promise.all(["vendor/photoswipe/photoswipe.css", "css/finding.css"].map(loadStyle));

// The smallest copy says how large the picture is.
async function sizeOf(link) {
  const thumb = new URL(link.href);
  thumb.searchParams.set("size", "thumb");
  const response = await fetch(thumb, { cache: "no-store" }).catch(() => null);
  if (response?.ok) return response.headers.get("Picture-Size").split("x").map(Number);
  toast(response ? "That picture is no longer here." : UNREACHABLE, { bad: true });
}

export async function open(link) {
  const [size] = await Promise.all([sizeOf(link), styles]);
  if (!size || document.querySelector("dialog.zoom")) return;
  const [width, height] = size;
  const shown = link.querySelector("img");
  const dialog = openDialog(shown?.alt || "Picture");
  dialog.className = "zoom";
  takeBack(dialog);
  const viewer = new PhotoSwipe({
    dataSource: [{ src: link.href, msrc: shown?.currentSrc, alt: shown?.alt ?? "", width, height }],
    appendToEl: dialog,
    showHideAnimationType: "none",
    bgOpacity: 1,
    wheelToZoom: true,
    // A long handout opens at the width of the screen, from its top.
    initialZoomLevel: ({ panAreaSize, fit }) => (isLong(size) ? Math.min(1, panAreaSize.x / width) : fit),
    secondaryZoomLevel: ({ initial }) => Math.max(1, 2 * initial),
    maxZoomLevel: 3,
    // The dialog does these, and a drag or a tap must not close a picture that is being read.
    escKey: false,
    trapFocus: false,
    returnFocus: false,
    closeOnVerticalDrag: false,
    pinchToClose: false,
    clickToCloseNonZoomable: false,
    imageClickAction: "zoom",
    tapAction: false,
  });
  viewer.on("destroy", () => dialog.close());
  dialog.addEventListener("close", () => viewer.destroy());
  dialog.addEventListener("keydown", (event) => zoomByKey(viewer.currSlide, event));
  viewer.init();
  viewer.element.setAttribute("aria-label", "Zoom with + and -, and move with the arrow keys");
  viewer.element.focus();
  if (isLong(size)) viewer.currSlide.panTo(viewer.currSlide.pan.x, 0);
}

function isLong([width, height]) {
  return height > 2.5 * width;
}

function zoomByKey(slide, { key, ctrlKey, metaKey }) {
  const factor = { "+": STEP, "=": STEP, "-": 1 / STEP }[key];
  if (factor && !ctrlKey && !metaKey) slide.zoomTo(slide.currZoomLevel * factor);
}
