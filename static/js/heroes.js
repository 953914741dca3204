// What a Hero's forms need beyond the shared scripts.

// The three dice are dealt out one each, so taking one hands the old one to whoever had it.
// In the capture phase, so that a form that saves on each change sees the finished swap.
document.addEventListener(
  "change",
  ({ target }) => {
    if (!target.closest("[data-dice]")) return;
    const dice = [...target.form.querySelectorAll("[data-dice] input")];
    const held = dice.filter((die) => die.checked);
    const clash = held.find((die) => die !== target && die.value === target.value);
    const spare = dice.find((die) => die.name === clash?.name && !held.some(({ value }) => value === die.value));
    if (spare) spare.checked = true;
  },
  true,
);

// Leaving a field saves it. A tap on Next must wait for that, and stay if it is refused.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  const saving = link && document.querySelector("form[data-autosave][aria-busy]");
  if (!saving) return;
  event.preventDefault();
  const waiting = new AbortController();
  const { signal } = waiting;
  saving.addEventListener("form:done", () => setTimeout(() => link.click()), { signal });
  for (const end of ["form:done", "form:refused"]) saving.addEventListener(end, () => waiting.abort(), { signal });
});
