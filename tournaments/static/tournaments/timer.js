// Counts down every pages/_timer.html by the server's clock, since a phone's may be minutes out.
(() => {
  const LAST_MINUTE = 60;
  const RETRY_MS = 2000;
  const TRUSTED_MS = 600_000;
  let serverAhead;
  let askAgainAt = -Infinity;

  // The date may be put back, and the steady clock stops while a phone sleeps, so the one that ran further counts.
  const origin = Date.now() - performance.now();
  const elapsed = () => Math.max(performance.now(), Date.now() - origin);

  // The page itself can't say, because it is drawn once for everyone.
  async function askTheTime() {
    const asked = elapsed();
    askAgainAt = asked + RETRY_MS;
    const now = await fetch("/now").then((answer) => answer.json()).catch(() => null);
    if (!Number.isFinite(now)) return;
    serverAhead = now - (asked + elapsed()) / 2;
    askAgainAt = asked + TRUSTED_MS;
    tick();
  }

  function tick() {
    for (const timer of document.querySelectorAll("[data-ends-at]")) {
      if (elapsed() >= askAgainAt) askTheTime();
      if (serverAhead === undefined) return;
      const left = Math.ceil((Date.parse(timer.dataset.endsAt) - elapsed() - serverAhead) / 1000);
      const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : timer.dataset.over;
      if (timer.textContent !== text) timer.textContent = text;
      timer.classList.toggle("ending", left > 0 && left <= LAST_MINUTE);
      timer.classList.toggle("over", left <= 0);
    }
  }

  tick();
  setInterval(tick, 200);
  addEventListener("redraw", () => queueMicrotask(tick)); // which puts back its dashes
})();
