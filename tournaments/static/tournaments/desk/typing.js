// Typing at the desk: Enter moves on to the next box, and what is typed outlasts a search or another page.
import { goToNextScore, showPlaces } from "../places.js";
import { addUp } from "./aggregate.js";

const FIELDS = "form[data-keep] :is(input[type=number], input[type=text], input[type=checkbox], select)";
const BOXES = ".versus :is([name$=_score], [name$=_tries]), .facts input[type=number]";
const keyOf = (field) => `${field.id}@${field.form.elements.version.value}`;
const valueOf = (field) => (field.type === "checkbox" ? "checked" : "value");

// Returns whether there was an empty one to go to. From a box that is itself empty, Enter saves as usual.
export function goToNextBox(field) {
  if (!field.matches(BOXES)) return goToNextScore(field);
  const boxes = [...field.form.querySelectorAll(BOXES)];
  const at = boxes.indexOf(field);
  const onward = [...boxes.slice(at), ...(field.closest(".versus") ? boxes.slice(0, at) : [])];
  const next = field.value !== "" && onward.find((box) => box.value === "");
  if (next) next.focus();
  return Boolean(next);
}

document.addEventListener("keydown", (event) => {
  const isForUs = event.key === "Enter" && !event.shiftKey && !event.repeat && event.target.matches(BOXES);
  if (isForUs && goToNextBox(event.target)) event.preventDefault();
});

export function remember(field) {
  field.form?.toggleAttribute("data-typed", field.form.method === "post");
  if (field.matches(FIELDS)) sessionStorage.setItem(keyOf(field), JSON.stringify(field[valueOf(field)]));
}

export function restore(desk) {
  for (const field of desk.querySelectorAll(FIELDS)) {
    const typed = sessionStorage.getItem(keyOf(field));
    if (typed === null || field === document.activeElement) continue;
    field[valueOf(field)] = JSON.parse(typed);
    field.form.toggleAttribute("data-typed", true);
    addUp(field.form);
    showPlaces(field.form);
    field.closest("details")?.setAttribute("open", "");
  }
}

export function forget(form) {
  for (const field of form.querySelectorAll(FIELDS)) sessionStorage.removeItem(keyOf(field));
  form.removeAttribute("data-typed");
  form.querySelector(".problem")?.remove();
}
