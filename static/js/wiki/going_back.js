// The browser's Back, or a swipe, closes what fills the screen, where it would leave the screen beneath.
// One entry of the browser's history stands for all such dialogs. It stays when they close, as going back
// to drop it could cut across a link that is being followed.

const covers = [];

function addEntry() {
  if (history.state?.covered) return;
  // Or going back would also scroll to where the screen was when the entry was made.
  history.scrollRestoration = "manual";
  history.replaceState({ beneath: true }, "");
  history.pushState({ covered: true }, "");
  history.scrollRestoration = "auto";
}

export function takeBack(dialog, stepBack = () => dialog.close()) {
  covers.push({ dialog, stepBack });
  addEntry();
}

function topmost() {
  while (covers.length && !covers.at(-1).dialog.open) covers.pop();
  return covers.at(-1);
}

addEventListener("popstate", ({ state }) => {
  if (!state?.beneath) return;
  const cover = topmost();
  cover?.stepBack();
  if (topmost()) return addEntry();
  history.replaceState(null, "");
  history.scrollRestoration = "auto";
  // Nothing was open, so Back meant what it always does.
  if (!cover) history.back();
});
