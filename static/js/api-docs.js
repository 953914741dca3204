// Starts Swagger UI on the API's reference page.

const reference = document.getElementById("reference");
const dark = matchMedia("(prefers-color-scheme: dark)");
const followDevice = () => document.documentElement.classList.toggle("dark-mode", dark.matches);
dark.addEventListener("change", followDevice);
followDevice();

SwaggerUIBundle({
  url: reference.dataset.schema,
  domNode: reference,
  deepLinking: true,
  docExpansion: "list",
  defaultModelsExpandDepth: -1,
  // Its colours are too faint to read, and the validator is another host.
  syntaxHighlight: false,
  validatorUrl: null,
});
