// Shows only the chosen format's options, and suggests the browser's time zone for a new event.
const format = document.getElementById("id_format");
const game = document.getElementById("id_match-game");

function showOptions() {
  const offersGames = game.closest("[data-formats]").dataset.formats.split(" ").includes(format.value);
  const chosen = [format.value, offersGames ? game.value || "no-game" : ""];
  for (const fieldset of document.querySelectorAll("[data-formats]")) {
    fieldset.hidden = !fieldset.dataset.formats.split(" ").some((name) => chosen.includes(name));
  }
}

if (format) {
  format.addEventListener("change", showOptions);
  game.addEventListener("change", showOptions);
  showOptions();
}

const timeZone = document.querySelector("[data-fresh] #id_time_zone");
const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
if (timeZone && [...timeZone.options].some((option) => option.value === here)) {
  timeZone.value = here;
}

// A colour input can't be empty, so it only fills in the box that is sent.
const colour = document.getElementById("id_colour");
if (colour) {
  const picker = Object.assign(document.createElement("input"), { type: "color", className: "colour-picker" });
  const showColour = () => (picker.value = [colour.value, colour.placeholder, "#0b7552"].find((one) => /^#[0-9a-f]{6}$/i.test(one)));
  picker.setAttribute("aria-labelledby", (colour.labels[0].id = "colour-label"));
  picker.addEventListener("input", () => (colour.value = picker.value));
  colour.addEventListener("input", showColour);
  colour.after(picker);
  showColour();
}
