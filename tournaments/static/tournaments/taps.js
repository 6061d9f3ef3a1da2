// Keeps a tap from taking a button that a redraw or a page load has just put under the finger.
//
// For a moment, such a button is out of a pointer's reach. Keys are never held up. A script that is about to
// change the page dispatches a "redraw" event on the window, with `detail.asked` if the user asked for the change.
// Those that send a form are held, and any with [data-hold].
// Buttons within [data-rapid] are played against a clock, and are held only after a tap from outside it.
(() => {
  const HOLD_MS = 600; // a second tap comes within 450
  const LONGEST_LOAD_MS = 30_000;
  const FINGER_PX = 24; // how far from the first tap the second may land
  const BUTTONS = "button, input[type=submit]";
  const TAPPABLE = "a[href], button, input, label, select, summary, textarea";
  const STORED_TAP = "cupboard-last-tap";

  // Each has a `box` on the screen, and `holds`, which says whether a control in that box is to be held.
  const zones = new Set();
  let held = new Set();
  let lastTap;
  let nextFrame;

  const sends = (control) =>
    control.matches("[data-hold]") ||
    (control.matches(BUTTONS) &&
      control.type === "submit" &&
      (control.getAttribute("formmethod") ?? control.form?.getAttribute("method"))?.toLowerCase() === "post");
  const isRapid = (control) => control.closest("[data-rapid]") !== null;
  const overlap = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const around = ({ clientX: x, clientY: y }, by) => ({ left: x - by, right: x + by, top: y - by, bottom: y + by });

  // What tells a control from another that looks the same, in a page that has been drawn afresh.
  const meaning = (control) =>
    [control.closest("[id]")?.id, control.form?.getAttribute("action"), control.name, control.value, control.textContent].join("\n");

  function onScreen(selector) {
    return [...document.querySelectorAll(selector)]
      .filter((control) => !control.closest("details:not([open]) > :not(summary)"))
      .map((control) => ({ control, box: control.getBoundingClientRect() }))
      .filter(({ box }) => box.width > 0 && box.bottom > 0 && box.top < innerHeight);
  }

  // Runs at every frame while there is a zone, since a page that has just loaded is still settling.
  function holdControls() {
    const inZones = (zones.size ? onScreen(`${BUTTONS}, a[href]`) : []).filter(({ control, box }) =>
      [...zones].some((zone) => overlap(zone.box, box) && zone.holds(control)),
    );
    const before = held;
    held = new Set(inZones.map(({ control }) => control));
    for (const control of new Set([...before, ...held])) {
      control.toggleAttribute("data-held", held.has(control));
      control.ariaDisabled = held.has(control) ? "true" : null;
    }
    cancelAnimationFrame(nextFrame);
    if (zones.size) nextFrame = requestAnimationFrame(holdControls);
  }

  function holdBriefly(zone) {
    zones.add(zone);
    setTimeout(() => {
      zones.delete(zone);
      holdControls();
    }, HOLD_MS);
  }

  // Links are held only after a tap that sent something, so that a pager can be tapped through.
  const zoneOfTap = ({ box, sent, rapid }) => ({
    box,
    holds: (control) => (control.matches("a") ? sent : sends(control)) && !(rapid && isRapid(control)),
  });

  // A finger can't be seen before it lands, so it may be over any control whose place a button has taken.
  function holdNewcomers(before) {
    const buttons = onScreen(BUTTONS).filter(({ control }) => sends(control) && !isRapid(control));
    for (const { control, box } of buttons) {
      const own = meaning(control);
      const displaced = before.filter((old) => overlap(old.box, box));
      const hasStayed = displaced.some((old) => old.meaning === own && Math.abs(old.box.top - box.top) < 1 && Math.abs(old.box.left - box.left) < 1);
      if (!hasStayed && displaced.some((old) => old.meaning !== own)) {
        holdBriefly({ box, holds: (other) => meaning(other) === own });
      }
    }
  }

  addEventListener("redraw", ({ detail }) => {
    const before = detail.asked ? [] : onScreen(TAPPABLE).map(({ control, box }) => ({ box, meaning: meaning(control) }));
    queueMicrotask(() => {
      if (!detail.asked) holdNewcomers(before);
      else if (lastTap) holdBriefly(zoneOfTap(lastTap));
      holdControls();
    });
  });

  // A phone gives a tap that hits nothing to the nearest control, and a slow press may outlast the hold.
  let beganOnAHeldControl = false;
  function notePress(event) {
    const isPressed = (control) => control && overlap(control.getBoundingClientRect(), around(event, 0));
    // Something else may lie on top of it, as a hand of cards does.
    beganOnAHeldControl = [...held].some(isPressed) && !isPressed(event.target.closest(TAPPABLE));
  }

  function noteTap(event) {
    if (event.detail === 0) return; // a key's
    if (beganOnAHeldControl) {
      event.preventDefault();
      return event.stopImmediatePropagation();
    }
    const control = event.target.closest(`${BUTTONS}, a[href]`);
    if (!control) return;
    const [own, near] = [control.getBoundingClientRect(), around(event, FINGER_PX)];
    const box = {
      left: Math.max(own.left, near.left),
      right: Math.min(own.right, near.right),
      top: Math.max(own.top, near.top),
      bottom: Math.min(own.bottom, near.bottom),
    };
    lastTap = { box, sent: sends(control), rapid: isRapid(control), at: Date.now() };
    holdBriefly(zoneOfTap(lastTap));
    holdControls();
    withStorage((storage) => storage.setItem(STORED_TAP, JSON.stringify(lastTap)));
  }

  function forgetTap() {
    lastTap = null;
    withStorage((storage) => storage.removeItem(STORED_TAP));
  }

  function withStorage(use) {
    try {
      return use(sessionStorage);
    } catch {
      return null; // a browser that blocks cookies has none
    }
  }

  function holdTapFromLastPage() {
    const tap = withStorage((storage) => JSON.parse(storage.getItem(STORED_TAP)));
    forgetTap();
    if (!tap || Date.now() - tap.at > LONGEST_LOAD_MS) return;
    const zone = zoneOfTap(tap);
    zones.add(zone);
    holdControls();
    addEventListener("DOMContentLoaded", () => requestAnimationFrame(() => holdBriefly(zone)));
  }

  document.head.append(Object.assign(document.createElement("style"), { textContent: "[data-held] { pointer-events: none; }" }));
  addEventListener("pointerdown", notePress, { capture: true });
  addEventListener("click", noteTap, { capture: true });
  addEventListener("keydown", forgetTap, { capture: true });
  holdTapFromLastPage();
})();
