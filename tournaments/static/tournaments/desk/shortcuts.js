// Single keys at the desk. Within a form, a key presses the control whose `aria-keyshortcuts` lists it.

// Returns whether the key pressed something. An open fold's controls come first, since it has asked a question.
export function pressShortcut(focused, key) {
  const form = focused.closest("form[method=post]");
  if (!form || focused.matches("input[type=text], select, textarea")) return false;
  const fitting = (selector) =>
    [...form.querySelectorAll(selector)].find((one) => one.ariaKeyShortcuts.split(" ").includes(key.toLowerCase()));
  const control = fitting("details[open] [aria-keyshortcuts]") ?? fitting("[aria-keyshortcuts]:not(details > div *)");
  control?.click();
  return Boolean(control);
}

document.addEventListener("keydown", (event) => {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A saved match leaves the list at once, so a held key would go on to the next.
  if (!event.repeat && pressShortcut(event.target, event.key)) event.preventDefault();
});
