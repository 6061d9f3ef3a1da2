// Quick fingers type before the desk has come to their match. Those keys wait, and then go to the match.
import { pressShortcut } from "./shortcuts.js";
import { goToNextBox } from "./typing.js";

const SCORE = "input[type=number]";
let unplayed = []; // a key that is replayed may start another wait, which then takes over the rest

// Returns a function that ends the wait, and gives the keys.
export function holdKeys() {
  const [keys, waiting] = [unplayed.splice(0), new AbortController()];
  const hold = (event) => {
    if (!/^(.|Tab|Enter|Backspace)$/.test(event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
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
  unplayed = keys;
  while (unplayed.length && play(unplayed.shift()));
  unplayed = [];
}

// Returns whether the keys that follow still have a place to go.
function play({ key, shiftKey }) {
  const [field, finder] = [document.activeElement, document.getElementById("desk-search")];
  if (key === "/" && !(field.matches("[type=text]") && field.value)) {
    finder?.focus();
    finder?.select();
    return true;
  }
  if (pressShortcut(field, key)) return true;
  if (!field.matches(`${SCORE}, [type=text], [type=search]`)) return false;
  if (key === "Enter" && !shiftKey && field.matches(SCORE) && goToNextBox(field)) return true;
  if (key === "Enter") {
    field.form.requestSubmit(shiftKey ? field.form.elements.running : null);
    return false;
  }
  if (key === "Tab") {
    const scores = [...field.form.querySelectorAll(SCORE)];
    const next = field.matches(SCORE) && scores[scores.indexOf(field) + (shiftKey ? -1 : 1)];
    if (next) next.focus();
    if (document.activeElement !== next) return false;
    next.select();
    return true;
  }
  // Unlike setting the value, this replaces what is selected, as typing does.
  document.execCommand(key === "Backspace" ? "delete" : "insertText", false, key);
  return true;
}
