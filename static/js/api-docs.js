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

SwaggerUIBundle({
  plugins: [accessible],
  url: reference.dataset.schema,
  domNode: reference,
  deepLinking: true,
  docExpansion: "list",
  defaultModelsExpandDepth: -1,
  // Its colours are too faint to read, and the validator is another host.
  syntaxHighlight: false,
  validatorUrl: null,
});
