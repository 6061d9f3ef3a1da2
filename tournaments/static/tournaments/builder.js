// Has the server draw the builder of stages again after each change. It knows nothing about stages.
import { announceRedraw, morph } from "./morph.js";

const PAUSE_MS = 300;
const LISTS = "[data-entrants], textarea[name=entrants], textarea[name=players]";

function run(builder) {
  const form = builder.closest("form");
  const [drawn, failed] = ["[data-drawn]", "[data-failed]"].map((part) => builder.querySelector(part));
  const list = form.querySelector(LISTS);
  const sport = form.querySelector("[data-sport]");
  let [latest, pause, isPressed] = [0, undefined, false];

  async function ask(pressed) {
    const name = builder.dataset.builder;
    const own = ([key]) => key.startsWith(`${name}-`) || key === "csrfmiddlewaretoken";
    const about = Object.entries({ builder: name, pressed, entrants: list?.value ?? "", sport: sport?.value ?? "" });
    const body = new URLSearchParams([...[...new FormData(form)].filter(own), ...about]);
    try {
      const answer = await fetch(builder.dataset.url, { method: "POST", body });
      return new DOMParser().parseFromString(await answer.text(), "text/html").querySelector("[data-drawn]");
    } catch {
      return null;
    }
  }

  async function redraw(pressed = "") {
    clearTimeout(pause);
    const own = ++latest;
    // A button renumbers the controls, so nothing is typed into the old ones meanwhile.
    drawn.inert = isPressed = Boolean(pressed);
    builder.ariaBusy = "true";
    const fresh = await ask(pressed);
    if (own !== latest) return;
    drawn.inert = isPressed = false;
    builder.ariaBusy = "false";
    failed.hidden = Boolean(fresh);
    if (!fresh) return pressed && failed.scrollIntoView({ block: "center" });
    if (!pressed) return morph(drawn, fresh);
    announceRedraw({ asked: true });
    drawn.replaceChildren(...fresh.childNodes);
    document.getElementById(fresh.dataset.focus)?.focus();
    form.dispatchEvent(new Event("change")); // for an upload's preview
  }

  function redrawSoon() {
    clearTimeout(pause);
    if (!builder.offsetParent) return;
    if (!isPressed) latest++; // an answer that is on its way is out of date
    builder.ariaBusy = "true";
    pause = setTimeout(() => (isPressed ? redrawSoon() : redraw()), PAUSE_MS);
  }

  builder.addEventListener("input", redrawSoon);
  for (const other of [list, sport]) other?.addEventListener("input", redrawSoon);
  // Enter after a stage's name would send a chain that is half built.
  builder.addEventListener("keydown", (event) => event.key === "Enter" && event.target.matches("input") && event.preventDefault());
  builder.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-press]");
    if (button && !isPressed) redraw(button.dataset.press);
  });

  // It is drawn when it is first shown, unless the page has just refused it and says why.
  if ("refused" in builder.dataset) return builder.querySelector("[data-drawn] .fault")?.focus();
  let wasShown = false;
  new ResizeObserver(() => {
    if (builder.offsetParent && !wasShown && !isPressed) redraw();
    wasShown = Boolean(builder.offsetParent);
  }).observe(builder);
}

document.querySelectorAll("[data-builder]").forEach(run);
