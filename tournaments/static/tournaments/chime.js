// Sounds and buzzes, if asked to, when the page comes to list a call that it didn't have. See pages/calls.py.
import { keepListening } from "./stream.js";

const SETTING = "cupboard-chime";
const NOTES_HZ = [784, 988, 1319];
const NOTE_SECONDS = 0.22;
const BUZZ_MS = [250, 120, 250];

const main = document.querySelector("main");
const otherTabs = new BroadcastChannel(SETTING);
const listed = () => main.querySelector("[data-calls]")?.dataset.calls.split(" ").filter(Boolean);
let known = new Set(listed());
let isOn = recall();
let isOwnDoing = false;
let wasTapped = false; // since sound last stopped. A device with no sound is asked only once
let audio;
let awake;

// Storage may be blocked. The switch then lasts as long as the page.
function recall() {
  try {
    return localStorage.getItem(SETTING) === "on";
  } catch {
    return false;
  }
}

function remember() {
  try {
    localStorage.setItem(SETTING, isOn ? "on" : "off");
  } catch {}
}

const isWanted = () => isOn && Boolean(document.getElementById("chime"));

function show() {
  const box = document.getElementById("chime");
  if (box) box.checked = isOn;
  document.documentElement.dataset.chime = !isWanted() ? "off" : wasTapped || audio?.state === "running" ? "on" : "asleep";
}

// A browser allows sound only after a tap, and asks for another after a reload or a phone call.
async function wake() {
  if (!isWanted()) return;
  audio ??= new AudioContext();
  audio.onstatechange = () => {
    wasTapped &&= audio.state === "running";
    show();
  };
  await audio.resume().catch(() => {});
}

// A phone that locks stops its page. Only HTTPS offers the lock, and a phone saving power refuses it.
async function stayAwake() {
  const earlier = awake;
  awake = isWanted() && !document.hidden ? navigator.wakeLock?.request("screen").catch(() => {}) : undefined;
  (await earlier)?.release();
}

// Only the tab that was last in view listens while hidden, since a browser has few connections to spare.
function standBy() {
  keepListening(isWanted());
  if (isWanted()) otherTabs.postMessage("mine");
  stayAwake();
  show();
  wake();
}

function ring() {
  if (navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.(BUZZ_MS);
  if (audio?.state !== "running") return; // or the notes would wait, and sound at the next tap
  NOTES_HZ.forEach((frequency, index) => {
    const at = audio.currentTime + index * NOTE_SECONDS;
    const [note, volume] = [new OscillatorNode(audio, { frequency, type: "triangle" }), new GainNode(audio)];
    volume.gain.setValueAtTime(0.6, at).exponentialRampToValueAtTime(0.01, at + 2 * NOTE_SECONDS);
    note.connect(volume).connect(audio.destination);
    note.start(at);
    note.stop(at + 2 * NOTE_SECONDS);
  });
}

addEventListener("redraw", ({ detail }) => (isOwnDoing = detail.asked));
main.addEventListener("redrawn", () => {
  const calls = listed();
  if (isWanted() === (document.documentElement.dataset.chime === "off")) standBy(); // the switch came or went
  show();
  if (!calls) return;
  if (isWanted() && !isOwnDoing && calls.some((call) => !known.has(call))) ring();
  // Against a clock, a turn may come and go many times.
  known = new Set([...calls, ...[...known].filter((call) => call.startsWith("clock-"))]);
});

addEventListener("change", async ({ target }) => {
  if (target.id !== "chime") return;
  isOn = target.checked;
  remember();
  standBy();
  await wake();
  if (isOn) ring(); // so that they know it, and can set the volume
});
function onTap() {
  wasTapped = navigator.userActivation?.hasBeenActive ?? true; // a scroll ends in a touch too
  wake();
  setTimeout(show); // after the tap has done its own work, which may be to tick the switch
}
for (const tap of ["click", "touchend", "keydown"]) addEventListener(tap, onTap, { capture: true });
addEventListener("storage", ({ key }) => {
  if (key !== SETTING) return;
  isOn = recall();
  if (isOn && document.hidden) show();
  else standBy();
});
otherTabs.onmessage = () => keepListening(false);
document.addEventListener("visibilitychange", () => document.hidden || standBy());
standBy();
