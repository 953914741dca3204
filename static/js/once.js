// Signing in changes the CSRF token, so a second tap while the next page loads would be refused.

const PATIENCE = 8000;
let sentAt = -PATIENCE;

document.addEventListener("submit", (event) => {
  if (event.timeStamp - sentAt < PATIENCE) event.preventDefault();
  else sentAt = event.timeStamp;
});
addEventListener("pageshow", () => (sentAt = -PATIENCE));
