// Turns the slides at a steady pace, which no update disturbs. A match is played through once, and then shown as it ended.
import { isCalm, Replay } from "../replay.js";

const screen = document.getElementById("screen");
const pace = document.getElementById("pace");
const TURN_MS = pace.dataset.seconds * 1000;
const PAGES_A_LAP = 4; // of a long table, bracket or list of overdue matches, so that the pairings soon come round again
const LONGEST_REPLAY_MS = 45_000; // and one a lap, for the same reason

const slides = () => [...screen.querySelectorAll(".slide")];
const resumeAt = new Map();
let showing = screen.querySelector(".slide:not([hidden])");
let pagesInARow = 1;
const played = new Set();
let replay;
let endedAt = -Infinity;

function show(slide) {
  showing = slide;
  for (const other of slides()) other.hidden = other !== slide;
  pace.hidden = slides().length < 2;
  const id = slide?.querySelector(".moment")?.id;
  if (id === replay?.id) return replay?.draw();
  replay?.stop();
  replay = id && new Replay(id, () => (endedAt = performance.now()), LONGEST_REPLAY_MS);
  if (played.has(id)) replay.do("skip");
  else replay?.start();
  if (id) played.add(id);
}

function unplayed(series) {
  return slides().find((slide) => series === "replay" && slide.dataset.series === series && !played.has(slide.querySelector(".moment").id));
}

function following() {
  const all = slides();
  const { series } = showing.dataset;
  const at = all.indexOf(showing);
  const later = [...all.slice(at + 1), ...all.slice(0, at + 1)];
  const other = later.find((slide) => slide.dataset.series !== series);
  if (!other) return unplayed(series) ?? later[0];
  if (later[0] !== other && (series.startsWith("pairings") || pagesInARow < (series === "replay" ? 1 : PAGES_A_LAP))) return later[0];
  resumeAt.set(series, later[0] === other ? undefined : later[0].id);
  return unplayed(other.dataset.series) ?? all.find((slide) => slide.id === resumeAt.get(other.dataset.series)) ?? other;
}

function turn() {
  const isPlaying = replay && (!replay.hasEnded || performance.now() - endedAt < TURN_MS / 3);
  const next = isPlaying ? showing : showing && following();
  if (next !== showing) {
    pagesInARow = next.dataset.series === showing.dataset.series ? pagesInARow + 1 : 1;
    show(next);
    if (!isCalm()) next.animate({ opacity: [0, 1] }, 300);
  }
  startPace();
}

function startPace() {
  if (!isCalm()) pace.animate({ transform: ["scaleX(0)", "scaleX(1)"] }, TURN_MS);
}

screen.addEventListener("redrawn", () => {
  const all = slides();
  const sameSeries = unplayed(showing?.dataset.series) ?? all.find((slide) => slide.dataset.series === showing?.dataset.series);
  show(all.find((slide) => slide.id === showing?.id) ?? sameSeries ?? all[0] ?? null);
});
show(showing);
startPace();
setInterval(turn, TURN_MS);

// Browsers allow this only on localhost and over HTTPS, and end it whenever the page is hidden.
const stayAwake = () => navigator.wakeLock?.request().catch(() => {});
document.addEventListener("visibilitychange", stayAwake);
stayAwake();
