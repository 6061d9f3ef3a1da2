// Keeps an unattended page up to date, and says when it can't.
import { morph } from "../morph.js";
import { Source } from "../source.js";

const screen = document.getElementById("screen");
const CHECK_MS = screen.dataset.stream ? 10_000 : 5000; // a stream can die without a word
const RETRY_MS = 2000;
const GAP_MS = 400; // between redraws, however fast results come
const TIMEOUT_MS = 6000;
const STALE_TIMEOUT_MS = 30_000; // once the room has been told, a slow answer is better than none
const STALE_AFTER_FAILURES = 2;
const STREAMLESS_MS = 300_000;

let source = new Source();
let newest = 0;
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
  stream.onmessage = ({ data }) => {
    newest = JSON.parse(data).version;
    checkSoon();
  };
  stream.onerror = () => {
    hangUp();
    pause(GAP_MS).then(checkSoon);
  };
}

function redraw(content, title) {
  document.title = title;
  morph(screen, content);
}

// Says whether there is still something to follow.
async function check() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), failures < STALE_AFTER_FAILURES ? TIMEOUT_MS : STALE_TIMEOUT_MS);
  const { status, page, version } = await source.read(patience.signal);
  if (status === 404) {
    redraw(document.getElementById("gone").content.cloneNode(true), "Cupboard");
    return false;
  }
  const fresh = page?.getElementById("screen");
  if (status !== 200 || (page && !fresh)) throw new Error(`Not this page: ${status}`); // or the Wi-Fi's sign-in
  if (fresh) redraw(fresh, page.title);
  wanted ||= version < newest; // a busy server gave an older page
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
      source = new Source();
      failures += 1;
    }
    screen.querySelector("[data-stale]")?.toggleAttribute("hidden", failures < STALE_AFTER_FAILURES);
    await pause(GAP_MS);
  }
}

document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : checkSoon()));
addEventListener("online", checkSoon);
follow();
