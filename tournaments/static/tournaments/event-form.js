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
