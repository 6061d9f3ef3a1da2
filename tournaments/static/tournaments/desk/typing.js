// Remembers what is typed into a match's form, through a search or a visit to another page.
import { showPlaces } from "../places.js";
import { addUp } from "./aggregate.js";

const FIELDS = "form[data-keep] :is(input[type=number], input[type=checkbox], select)";
const keyOf = (field) => `${field.id}@${field.form.elements.version.value}`;
const valueOf = (field) => (field.type === "checkbox" ? "checked" : "value");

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
