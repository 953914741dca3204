// The play screen. On a phone, the panel or one drawer at a time is shown over the table.

const play = document.getElementById("play");
// A second tap this soon after a roll was meant for the Roll button, and not for what has taken its place.
const DOUBLE_TAP = 400;
let rolledAt = -DOUBLE_TAP;
let shown, opener, watcher;

function show(pane, button) {
  watcher?.destroy();
  shown?.classList.remove("is-shown");
  opener?.setAttribute("aria-expanded", "false");
  const backTo = shown?.contains(document.activeElement) && opener;
  [shown, opener] = [pane, button];
  if (!pane) return backTo?.focus?.();
  pane.classList.add("is-shown");
  button.setAttribute("aria-expanded", "true");
  pane.focus();
  pane.dispatchEvent(new Event("pane:shown", { bubbles: true }));
  // Android's Back closes it too.
  watcher = window.CloseWatcher && new CloseWatcher();
  watcher?.addEventListener("close", () => show(null));
}

play.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-pane]");
  const pane = button && document.getElementById(button.dataset.pane);
  if (button) show(pane === shown && pane?.matches(".drawer") ? null : pane, button);
  else if (target.closest(".play-table")) show(null);
});
play.addEventListener("focusin", ({ target }) => target.closest(".play-table") && show(null));
play.addEventListener("keydown", ({ key, target }) => key === "Escape" && !target.closest("dialog") && show(null));

// A helper's drawer makes way for the card once the roll that they were helping with is made.
let errand;
play.addEventListener("morphing", () => (errand = shown?.querySelector("[data-closes-pane]")));
play.addEventListener("morphed", () => errand?.isConnected === false && show(null));

// A panel fires this once the story holds its roll. `card` is the id of the element to turn to.
document.addEventListener("play:rolled", ({ detail }) => {
  for (const scroller of play.querySelectorAll(".play-story, .play-table, .panel-middle")) scroller.scrollTop = 0;
  show(null);
  rolledAt = performance.now();
  const card = document.getElementById(detail?.card);
  card?.focus({ preventScroll: true });
  // With big text the card may be taller than the screen, and the outcome is what matters.
  (card?.querySelector(".roll-result") ?? card)?.scrollIntoView({ block: "nearest" });
});
document.addEventListener(
  "click",
  (event) => {
    if (event.timeStamp - rolledAt < DOUBLE_TAP && event.target.closest(".docked, .play-bar, .roll-button")) {
      event.preventDefault();
      event.stopPropagation();
    } else {
      // After a tap elsewhere, the next one is meant.
      rolledAt = -DOUBLE_TAP;
    }
  },
  true,
);
