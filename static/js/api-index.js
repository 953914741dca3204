// Narrows the API reference's index to the routes that have every typed word.

const search = document.getElementById("search");
const routes = [...document.querySelectorAll("#index li")];
const sections = document.querySelectorAll("#index section");
const wordsOf = new Map(routes.map((route) => [route, `${route.textContent} ${route.dataset.words}`.toLowerCase()]));

function narrow() {
  // A path may be pasted from a log, with its prefix and real ids.
  const typed = search.value.toLowerCase().replace(/\S*\/api\/v1/, "");
  const words = typed.split(/\s+|(?<=\/)\d+(?=\/)/).filter(Boolean);
  for (const route of routes) route.hidden = !words.every((word) => wordsOf.get(route).includes(word));
  for (const section of sections) section.hidden = !section.querySelector("li:not([hidden])");
  const count = routes.filter((route) => !route.hidden).length;
  document.getElementById("found").textContent = `${count} of ${routes.length} routes`;
}

const chapter = document.getElementById("chapter");
chapter.addEventListener("change", () => {
  search.value = "";
  narrow();
  sections[chapter.selectedIndex].scrollIntoView();
  location.hash = chapter.value;
});

search.addEventListener("input", narrow);
search.form.addEventListener("submit", (event) => {
  event.preventDefault();
  document.querySelector("#index li:not([hidden]) a")?.click();
});
narrow();
