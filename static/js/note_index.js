// The index keeps what is typed in its address, so that Back returns to the same list.

import { asViewer } from "./requests.js";

const form = document.getElementById("shelf-form");

form.addEventListener("htmx:afterSettle", ({ target }) => {
  if (target.id === "shelf") history.replaceState(null, "", asViewer(`?${target.dataset.query}`));
});
