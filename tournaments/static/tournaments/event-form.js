// Shows only the chosen format's options, and suggests the browser's time zone for a new event.
const format = document.getElementById("id_format");

function showOptions() {
  for (const fieldset of document.querySelectorAll("[data-formats]")) {
    fieldset.hidden = !fieldset.dataset.formats.split(" ").includes(format.value);
  }
}

if (format) {
  format.addEventListener("change", showOptions);
  showOptions();
}

const timeZone = document.querySelector("[data-fresh] #id_time_zone");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (timeZone && [...timeZone.options].some((option) => option.value === here)) {
  timeZone.value = here;
}
