// Quick fingers type a score before its match has been found. Those keys wait, and then go to the match.
import { goToNextBox } from "./typing.js";

const SCORE = "input[type=number]";

// Returns a function that ends the wait, and gives the keys.
export function holdKeys() {
  const [keys, waiting] = [[], new AbortController()];
  const hold = (event) => {
    if (!/^(\d|-|Tab|Enter|Backspace)$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) keys.push(event);
  };
  addEventListener("keydown", hold, { capture: true, signal: waiting.signal });
  return () => {
    waiting.abort();
    return keys;
  };
}

export function replay(keys) {
  for (const { key, shiftKey } of keys) {
    const field = document.activeElement;
    if (!field.matches(SCORE)) return;
    if (key === "Enter" && !shiftKey && goToNextBox(field)) continue;
    if (key === "Enter") return field.form.requestSubmit(shiftKey ? field.form.elements.running : null);
    if (key === "Tab") {
      const scores = [...field.form.querySelectorAll(SCORE)];
      const next = scores[scores.indexOf(field) + (shiftKey ? -1 : 1)];
      next?.focus();
      if (document.activeElement !== next) return;
      next.select();
    } else {
      // Unlike setting the value, this replaces what is selected, as typing does.
      document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
    }
  }
}
