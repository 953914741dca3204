// Which fields a person has changed, and which depend on others.

export const isChoice = (control) => control.type === "checkbox" || control.type === "radio";
export const isText = (control) =>
  control.matches("textarea, input:not([type]), [type=text], [type=search], [type=url]");
export const controlsIn = (root) => [...root.querySelectorAll("input, select, textarea")];
export const chosen = (select) => [...select.selectedOptions].map((option) => option.value);

export function isDirty(control) {
  if (isChoice(control)) return control.checked !== control.defaultChecked;
  if (control.type === "file") return control.files.length > 0;
  // A one-line field drops the line breaks of the text that it starts with.
  if (control.type === "text") return control.value !== control.defaultValue.replaceAll("\n", "");
  if (!control.options) return control.value !== control.defaultValue;
  const options = [...control.options];
  if (control.multiple) return options.some((option) => option.selected !== option.defaultSelected);
  const usual = options.find((option) => option.defaultSelected) ?? options.find((option) => !option.disabled);
  return Boolean(usual) && !usual.selected;
}

// Note the fields as they are now. Calling the result makes that their saved state, whatever was typed since.
export function snapshot(form) {
  const steps = controlsIn(form).flatMap((control) => {
    if (control.options) return [...control.options].map((option) => [option, "selected", "defaultSelected"]);
    if (isChoice(control)) return [[control, "checked", "defaultChecked"]];
    return ["file", "hidden"].includes(control.type) ? [] : [[control, "value", "defaultValue"]];
  });
  const sent = steps.map(([node, live]) => node[live]);
  return () => {
    const now = steps.map(([node, live]) => node[live]);
    steps.forEach(([node, , saved], place) => (node[saved] = sent[place]));
    steps.forEach(([node, live], place) => node[live] === now[place] || (node[live] = now[place]));
  };
}

// Note the texts as they are now. Calling the result resets the form, but for whatever was typed since.
export function resetLater(form) {
  const texts = controlsIn(form).filter(isText);
  const before = new Map(texts.map((text) => [text, text.value]));
  return () => {
    const typedOn = texts.filter((text) => isDirty(text) && text.value !== before.get(text));
    const now = new Map(typedOn.map((text) => [text, text.value]));
    form.reset();
    for (const [text, value] of now) {
      text.value = value.startsWith(before.get(text)) ? value.slice(before.get(text).length).trimStart() : value;
    }
  };
}

export function applyConditions(root) {
  for (const part of root.querySelectorAll("[data-when]")) {
    const [, name, not, wanted] = part.dataset.when.match(/^([^!=]+)(!?)(?:=(.*))?$/);
    const values = controlsIn(part.closest("form") ?? document)
      .filter((control) => control.name === name && !control.disabled && (control.checked || !isChoice(control)))
      .map((control) => control.value);
    const holds = values.some((value) => wanted?.split(",").includes(value) ?? !["", "false"].includes(value));
    part.hidden = holds === Boolean(not);
    for (const control of part.matches("input, select, textarea") ? [part] : controlsIn(part)) {
      const off = Boolean(control.closest("[data-when][hidden]"));
      // A field that the server disabled stays so.
      if (off ? !control.disabled : control.hasAttribute("data-off")) {
        control.disabled = control.toggleAttribute("data-off", off);
      }
    }
  }
}
