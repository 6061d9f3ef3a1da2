// Counts down from the seconds that the server says are left. This device's own date is never read.
const screen = document.getElementById("screen");
const LAST_MINUTE = 60;
let end = -Infinity;

function set(heardAt) {
  const left = screen.querySelector("[data-ends-in]")?.dataset.endsIn;
  if (left === undefined) return;
  const told = heardAt + left * 1000;
  if (Math.abs(told - end) > 1000) end = told; // or the network's delay would make it stutter
  tick();
}

function tick() {
  const clock = screen.querySelector("[data-ends-in]");
  if (!clock) return;
  const left = Math.max(0, Math.ceil((end - performance.now()) / 1000));
  const text = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
  if (clock.textContent !== text) clock.textContent = text;
  clock.closest("[data-timer]")?.setAttribute("data-timer", left ? (left > LAST_MINUTE ? "" : "ending") : "over");
}

set(performance.getEntriesByType("navigation")[0]?.responseStart ?? performance.now());
screen.addEventListener("redrawn", () => set(performance.now()));
setInterval(tick, 200);
