// A field with `data-moment` shows a day and a time on this device's clock, and sends the instant that they mean.

const MINUTE = 60000;
const fieldsIn = (root) => root.querySelectorAll("[data-moment]");
// By the offset at that moment, which is not today's once the clocks have changed.
const onTheClock = (moment) => new Date(moment - moment.getTimezoneOffset() * MINUTE).toISOString().slice(0, 16);

export function fillMoments() {
  for (const field of fieldsIn(document)) {
    if (field.dataset.moment) field.defaultValue = onTheClock(new Date(field.dataset.moment));
  }
  // One with `data-day` sends the day on which that instant fell here, which the server cannot know.
  for (const field of document.querySelectorAll("input[data-day]")) {
    field.value = onTheClock(new Date(field.dataset.day)).slice(0, 10);
  }
}

function fault(field) {
  if (!field.value || field.value === field.defaultValue) return "";
  const moment = new Date(field.value);
  if (isNaN(moment) || moment.getFullYear() > 2999) return "Check the year.";
  if (moment < Date.now()) return "That time has passed. Check the day and the year.";
  return onTheClock(moment) === field.value ? "" : "The clocks go forward then, so there is no such time.";
}

document.addEventListener(
  "input",
  ({ target }) => "moment" in target.dataset && target.setCustomValidity(fault(target)),
);
document.addEventListener("formdata", ({ target: form, formData }) => {
  for (const field of fieldsIn(form)) {
    if (field.value && !field.disabled) formData.set(field.name, new Date(field.value).toISOString());
  }
});
