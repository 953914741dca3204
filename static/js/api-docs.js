// Starts Swagger UI on the API's reference page.

const reference = document.getElementById("reference");
const dark = matchMedia("(prefers-color-scheme: dark)");
const followDevice = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followDevice);
followDevice();

// For screen readers: no link inside each heading's button, and a name for the body's field.
const accessible = ({ React }) => ({
  components: {
    DeepLink: ({ text }) => React.createElement("span", null, text),
    TextArea: (props) => React.createElement("textarea", { "aria-label": "Request body", ...props }),
  },
});

// Its resolver for OpenAPI 3.1 reads the whole schema anew for each route that is opened, and freezes the page
// for seconds. Our references are all local and stand alone, so the one for 3.0 does as well.
const brisk = ({ fn: { resolveSubtree } }) => ({
  fn: { resolveSubtree: (schema, ...rest) => resolveSubtree({ ...schema, openapi: "3.0.3" }, ...rest) },
});

// The address ends in #/Chapter or #/Chapter/route, as the index links to them. Only that much is drawn.
const links = [...document.querySelectorAll("#index a")];
const chosen = () => links.find((link) => link.hash === location.hash) ?? links[0];
const placeOf = (hash) => hash.split("/").slice(1).map(decodeURIComponent);

function onlyChosen(chapters, hash) {
  const [chapter, route] = placeOf(hash);
  const isChosen = (each) => !route || each.getIn(["operation", "operationId"]) === route;
  return chapters
    .filter((_, name) => name === chapter)
    .map((held) => held.update("operations", (routes) => routes.filter(isChosen)));
}

function showChosen() {
  const link = chosen();
  const [chapter, route] = placeOf(link.hash);
  for (const each of links) each.ariaCurrent = each === link ? "true" : null;
  document.getElementById("chapter").value = link.hash.split("/", 2).join("/");
  reference.classList.toggle("chosen", Boolean(location.hash));
  ui.layoutActions.updateFilter(link.hash);
  ui.layoutActions.show(["operations-tag", chapter], true);
  if (route) ui.layoutActions.show(["operations", chapter, route], true);
  if (location.hash) {
    link.scrollIntoView({ block: "nearest" });
    reference.focus({ preventScroll: true });
    reference.scrollIntoView();
  }
}
addEventListener("hashchange", showChosen);

const ui = SwaggerUIBundle({
  plugins: [accessible, brisk, () => ({ fn: { opsFilter: onlyChosen } })],
  filter: chosen().hash,
  onComplete: showChosen,
  url: reference.dataset.schema,
  domNode: reference,
  docExpansion: "list",
  defaultModelsExpandDepth: -1,
  // Its colours are too faint to read, and the validator is another host.
  syntaxHighlight: false,
  validatorUrl: null,
});
