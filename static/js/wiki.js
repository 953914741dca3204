// The ways into the wiki from any screen. Each loads its script and style when it is first used.

// The fields whose links are drawn, by their names.
const LONGER_TEXTS = ["text", "gm_note", "description", "narration", "goal", "statement", "price", "notes"];
const takesLinks = (field) => "links" in field.dataset || LONGER_TEXTS.includes(field.name);
const finder = document.getElementById("quick-find");
// Among the wiki's own pages a link is followed, as there is nothing to lose.
const browsing = location.pathname.includes("/notes/") && !document.getElementById("note-form");

function find(event) {
  event.preventDefault();
  // At once, or a phone would not raise its keyboard.
  finder.showModal();
  finder.querySelector("input").select();
  import("./wiki/quick_find.js").then(({ start }) => start());
}

// Enter may come before the script that would take it.
finder?.addEventListener("submit", (event) => {
  event.preventDefault();
  import("./wiki/quick_find.js").then(({ pickFirst }) => pickFirst());
});

document.addEventListener("keydown", (event) => {
  if (!finder || finder.open || event.altKey || document.querySelector("[data-modal][open]")) return;
  const held = event.ctrlKey || event.metaKey;
  if (held ? event.key === "k" : event.key === "/" && !event.target.matches("input, textarea, select")) find(event);
});

document.addEventListener("click", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.defaultPrevented) return;
  if (event.target.closest("[data-find]")) return find(event);
  const link = event.target.closest("a[href]:not([target], [data-leave], [href^='#'])");
  if (link?.origin !== location.origin) return;
  const hand = (script) => {
    event.preventDefault();
    import(`./wiki/${script}.js`).then(({ open }) => open(link));
  };
  if ("zoom" in link.dataset) hand("zoom");
  else if (/\/notes\/\d+\/$/.test(link.pathname) && !browsing) hand("over");
  else if (link.pathname.endsWith("/notes/new/") && link.search.includes("title=")) hand("missing_page");
});

document.addEventListener("input", ({ target, isTrusted }) => {
  if (!finder || !isTrusted || target.closest("[data-forget]") || !takesLinks(target) || !/\[\[|@/.test(target.value))
    return;
  import("./wiki/link_completion.js").then(({ complete }) => complete(target));
});
