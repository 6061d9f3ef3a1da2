// Keeps an unattended page up to date, and says when it can't. It sends "redrawn" after each change.
const screen = document.getElementById("screen");
const CHECK_MS = screen.dataset.stream ? 10_000 : 5000; // a stream can die without a word
const RETRY_MS = 2000;
const GAP_MS = 400; // between redraws, however fast results come
const TIMEOUT_MS = 6000;
const STALE_TIMEOUT_MS = 30_000; // once the room has been told, a slow answer is better than none
const STALE_AFTER_FAILURES = 2;
const STREAMLESS_MS = 300_000;

let etag = screen.dataset.etag;
let stream;
let streamlessUntil = 0;
let failures = 0;
let wanted = false;
let wake = () => {};

const pause = (ms) => new Promise((done) => setTimeout(done, ms));

function checkSoon() {
  wanted = true;
  wake();
}

function hangUp() {
  stream?.close();
  stream = undefined;
}

// A hidden page does without, since a browser allows only six connections to a host.
function listen() {
  if (stream || !screen.dataset.stream || document.hidden || performance.now() < streamlessUntil) return;
  stream = new EventSource(screen.dataset.stream);
  stream.onmessage = checkSoon;
  stream.onerror = () => {
    hangUp();
    pause(GAP_MS).then(checkSoon);
  };
}

function redraw(content, title) {
  const scrolled = [...screen.querySelectorAll("[id][tabindex]")].map((part) => [part.id, part.scrollLeft]);
  const focused = document.activeElement?.id;
  document.title = title;
  screen.replaceChildren(...content.childNodes);
  for (const [id, left] of scrolled) document.getElementById(id)?.scrollTo(left, 0);
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  screen.dispatchEvent(new Event("redrawn"));
}

// Says whether there is still something to follow.
async function check() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), failures < STALE_AFTER_FAILURES ? TIMEOUT_MS : STALE_TIMEOUT_MS);
  const headers = etag ? { "If-None-Match": etag } : {};
  const answer = await fetch(location.href, { headers, cache: "no-store", signal: patience.signal });
  if (answer.status === 404) {
    etag = undefined;
    redraw(document.getElementById("gone").content.cloneNode(true), "Cupboard");
    return false;
  }
  if (answer.status === 304) return true;
  const page = new DOMParser().parseFromString(await answer.text(), "text/html");
  const fresh = page.getElementById("screen");
  if (!fresh) throw new Error(`Not this page: ${answer.status}`); // an error, or the Wi-Fi's sign-in
  etag = fresh.dataset.etag;
  redraw(fresh, page.title);
  return true;
}

async function follow() {
  listen();
  for (;;) {
    const isQuiet = stream || document.hidden || (!screen.dataset.stream && !failures);
    if (!wanted) await Promise.race([pause(isQuiet ? CHECK_MS : RETRY_MS), new Promise((done) => (wake = done))]);
    wanted = false;
    try {
      if (await check()) listen();
      else hangUp();
      failures = 0;
    } catch (error) {
      // Streams may have taken all six connections, as several overlays in one program do.
      if (error.name === "AbortError") streamlessUntil = performance.now() + STREAMLESS_MS;
      hangUp();
      failures += 1;
    }
    screen.querySelector("[data-stale]")?.toggleAttribute("hidden", failures < STALE_AFTER_FAILURES);
    await pause(GAP_MS);
  }
}

document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : checkSoon()));
addEventListener("online", checkSoon);
follow();
