// Counts down every [data-seconds-left] and sounds its last seconds. [data-start-clock] starts one by hand.
const endings = new WeakMap();
let audio;

function beep(pitch, seconds) {
  if (audio?.state !== "running") return;
  const [tone, volume] = [audio.createOscillator(), audio.createGain()];
  tone.type = "square";
  tone.frequency.value = pitch;
  volume.gain.setValueAtTime(0.25, audio.currentTime);
  volume.gain.exponentialRampToValueAtTime(0.01, audio.currentTime + seconds);
  tone.connect(volume).connect(audio.destination);
  tone.start();
  tone.stop(audio.currentTime + seconds);
}

// A redrawn page brings a new element, which mustn't sound the same second again.
let lastSounded;
function tick() {
  const clock = document.querySelector("[data-seconds-left]");
  if (!clock) return;
  if (!endings.has(clock)) endings.set(clock, performance.now() + clock.dataset.secondsLeft * 1000);
  const left = Math.max(0, Math.ceil((endings.get(clock) - performance.now()) / 1000));
  clock.textContent = left;
  clock.classList.toggle("ending", left <= 3);
  if (left !== lastSounded && left <= 3) beep(left ? 660 : 220, left ? 0.12 : 1.2);
  lastSounded = left;
}
setInterval(tick, 100);

document.addEventListener("click", (event) => {
  const start = event.target.closest("[data-start-clock]");
  if (!start && !event.target.closest("[data-move] button")) return;
  audio ??= new AudioContext(); // a browser allows sound only after a tap
  audio.resume();
  if (!start) return;
  const clock = document.getElementById(start.dataset.startClock);
  clock.closest("[data-typed]").dataset.typed = "yes"; // so that it runs on through an update
  clock.dataset.secondsLeft = start.value;
  // The timer outlives each battle's form, and there is none where the desk takes the results.
  for (const noted of document.querySelectorAll(".battle-form [name=timer]")) {
    noted.value = start.value;
    noted.dispatchEvent(new Event("input", { bubbles: true }));
  }
  endings.delete(clock);
  tick();
  audio.resume().then(() => beep(880, 0.2));
});
