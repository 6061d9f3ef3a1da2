// Tells taps.js that the page is about to change, and whether it is at the user's own asking.
export function announceRedraw({ asked }) {
  dispatchEvent(new CustomEvent("redraw", { detail: { asked } }));
}
