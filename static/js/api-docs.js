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

SwaggerUIBundle({
  plugins: [accessible, brisk],
  url: reference.dataset.schema,
  domNode: reference,
  deepLinking: true,
  docExpansion: "list",
  defaultModelsExpandDepth: -1,
  // Its colours are too faint to read, and the validator is another host.
  syntaxHighlight: false,
  validatorUrl: null,
});
