// Saving one result reloads the desk. This keeps what was typed for the other matches.
for (const form of document.querySelectorAll("form.fixture")) {
  for (const input of form.querySelectorAll("input[type=number], input[type=checkbox]")) {
    const key = `${input.id}@${form.elements.version.value}`;
    const property = input.type === "checkbox" ? "checked" : "value";
    const typed = sessionStorage.getItem(key);
    if (typed !== null) input[property] = JSON.parse(typed);
    input.addEventListener("input", () => sessionStorage.setItem(key, JSON.stringify(input[property])));
  }
}
