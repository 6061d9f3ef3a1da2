// Plays a match that is drawn on the page. Each [data-at] in it says from which step it is shown, and until which.
const FIRST_MS = 600;
const MS_A_LETTER = 14;
const LONGEST_MS = 2600;

export const isCalm = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export class Replay {
  #onChange;
  #mostMs;
  #timer;
  step = 0; // one past the last, at the end
  isPlaying = false;

  // With `mostMs`, a long match is played faster so as to take no more.
  constructor(id, onChange = () => {}, mostMs = Infinity) {
    [this.id, this.#onChange, this.#mostMs] = [id, onChange, mostMs];
  }

  // An update may replace the element, or add steps to it.
  get root() {
    return document.getElementById(this.id);
  }

  get steps() {
    return Number(this.root?.dataset.steps ?? 0);
  }

  get hasEnded() {
    return this.step >= this.steps;
  }

  // Whoever asks for no motion is shown the end, and can go through it by hand.
  start(from = 0) {
    this.#goTo(isCalm() ? this.steps : from, true);
  }

  do(command) {
    const [step, isPlaying] = {
      pause: [this.step, false],
      play: [this.step + 1, true],
      next: [this.step + 1, this.isPlaying],
      skip: [this.steps, false],
      again: [0, !isCalm()],
    }[command];
    this.#goTo(step, isPlaying);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  draw() {
    const root = this.root;
    if (!root) return;
    const step = Math.min(this.step, this.steps - 1);
    for (const part of root.querySelectorAll("[data-at]")) {
      const [from, until = Infinity] = part.dataset.at.split(" ").map(Number);
      part.hidden = step < from || step >= until;
    }
    root.dataset.state = this.hasEnded ? "ended" : this.isPlaying ? "playing" : "paused";
  }

  #goTo(step, isPlaying) {
    this.stop();
    this.step = Math.min(step, this.steps);
    this.isPlaying = isPlaying && !this.hasEnded;
    this.draw();
    if (this.isPlaying) this.#timer = setTimeout(() => this.#moveOn(), this.#timeToRead());
    this.#onChange();
  }

  // Nothing is missed while the phone is in a pocket, or a meaning is being read.
  #moveOn() {
    const isHeld = document.hidden || document.querySelector(":popover-open");
    this.#goTo(this.step + (isHeld ? 0 : 1), true);
  }

  #timeToRead() {
    const letters = this.root.querySelector(".caption > :not([hidden])")?.textContent.length ?? 0;
    const lingering = Number(this.root.querySelector("[data-linger]")?.dataset.linger ?? 0);
    return Math.min(Math.min(FIRST_MS + letters * MS_A_LETTER, LONGEST_MS) + lingering, this.#mostMs / this.steps);
  }
}

// The button that had the focus may have gone, as Pause does once it is pressed.
export function obey(replay, button) {
  replay.do(button.dataset.do);
  if (!button.checkVisibility()) [...replay.root.querySelectorAll("[data-do]")].findLast((one) => one.checkVisibility())?.focus({ preventScroll: true });
}
