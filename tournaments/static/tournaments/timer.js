// Counts down every pages/_timer.html by the server's clock, since a phone's may be minutes out.
(() => {
  const JITTER_MS = 1500;
  const LAST_MINUTE = 60;
  const ownAddress = document.currentScript.src;
  let newestReading = 0;
  let serverAhead = -Infinity;

  // The date may be put back, and the steady clock stops while a phone sleeps, so the one that ran further counts.
  const origin = Date.now() - performance.now();
  const elapsed = () => Math.max(performance.now(), Date.now() - origin);

  // A reading is always a little late, so one that is only slightly behind the last is the worse of the two.
  function setClock(reading) {
    if (!(reading > newestReading)) return;
    newestReading = reading;
    const ahead = reading - elapsed();
    if (ahead > serverAhead || ahead < serverAhead - JITTER_MS) serverAhead = ahead;
  }

  function tick() {
    for (const timer of document.querySelectorAll("[data-ends-at]")) {
      setClock(Date.parse(timer.dataset.now));
      const left = Math.ceil((Date.parse(timer.dataset.endsAt) - elapsed() - serverAhead) / 1000);
      const text = left > 0 ? `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}` : timer.dataset.over;
      if (timer.textContent !== text) timer.textContent = text;
      timer.classList.toggle("ending", left > 0 && left <= LAST_MINUTE);
      timer.classList.toggle("over", left <= 0);
    }
  }

  tick();
  setInterval(tick, 200);
  // A redrawn timer is read at once: a hidden page's interval may not run for a minute.
  new MutationObserver(tick).observe(document.documentElement, { childList: true, subtree: true });

  // The Back button may bring a stored page, whose reading is old.
  if (performance.getEntriesByType("navigation")[0]?.type === "back_forward") {
    fetch(ownAddress, { method: "HEAD", cache: "no-store" }).then(
      (answer) => setClock(Date.parse(answer.headers.get("Date"))),
      () => {},
    );
  }
})();
