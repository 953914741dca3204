// Keeps the GM's choices in the preview's address, and leaves for the import's own page once it has begun.

const LOOK_EVERY = 400;
const form = document.getElementById("import-plan");
const choices = () => `?${new URLSearchParams(new FormData(form))}`;
let looking;

// Most folders and tags are left as they were found, and an address has no room for them all.
function dropBlanks({ formData }) {
  for (const name of new Set(formData.keys())) {
    const values = formData.getAll(name).filter(Boolean);
    formData.delete(name);
    for (const value of values) formData.append(name, value);
  }
}

// The import outlives its request, so there is no need to wait for the reply.
async function look() {
  const response = await fetch(form.dataset.begun).catch(() => null);
  const address = response?.ok && !response.redirected && (await response.text());
  if (!address) return;
  clearInterval(looking);
  location.replace(address + choices());
}

form.addEventListener("formdata", dropBlanks);
form.addEventListener("htmx:configRequest", ({ detail }) => dropBlanks(detail));
form.addEventListener("change", () => history.replaceState(null, "", choices()));
form.addEventListener("submit", () => (looking ??= setInterval(look, LOOK_EVERY)));
form.addEventListener("form:done", look);
form.addEventListener("form:refused", ({ detail }) => {
  // After a lost connection it may have begun all the same.
  if (detail.code !== "connection_lost") looking = void clearInterval(looking);
  look();
});
