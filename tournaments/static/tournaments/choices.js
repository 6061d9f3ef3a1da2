// Keeps what a seat is asked to choose in view, between its fixed head and its fixed bar.
const main = document.querySelector("main");
const GAP_PX = 8;

export function bringChoicesIntoView({ isNewStep }) {
  if ("watching" in main.dataset) return;
  if (isNewStep) scrollTo(0, 0);
  const choices = [...main.querySelectorAll("[data-move] button[name=part]")].filter(
    (choice) => choice.checkVisibility() && !choice.closest(".bar, .dock"),
  );
  if (!choices.length || main.querySelector(".dock")) return;
  const floor = main.querySelector("[data-move] :is(.bar, .hand)")?.getBoundingClientRect().top ?? innerHeight;
  const head = main.querySelector(".prompt").getBoundingClientRect();
  const isInView = (choice) => {
    const { top, bottom } = choice.getBoundingClientRect();
    return top >= head.bottom && bottom <= floor;
  };
  const [first, last] = [choices[0], choices.at(-1)].map((choice) => choice.getBoundingClientRect());
  if (isNewStep && last.bottom > floor) {
    // As many as fit, but no further than the head's own height unless the first is out of sight.
    const limit = isInView(choices[0]) ? head.top : first.top - head.height - 4 * GAP_PX;
    scrollBy(0, Math.min(last.bottom - floor + GAP_PX, limit));
  } else if (!choices.some(isInView)) {
    scrollBy(0, first.top - head.height - 4 * GAP_PX);
  }
}
