// Keeps a public page or a seat's up to date, and sends its forms without a page load. It works without this too.
import { bringChoicesIntoView } from "./choices.js";
import { announceRedraw, morph } from "./morph.js";
import { parse, Source, versionOf } from "./source.js";
import { followStream } from "./stream.js";
import { forgetTrouble, keyOf, noteTrouble, saySaved, showTroubles } from "./unsent.js";

const LONGEST_WAIT_MS = 30_000; // longer than the server waits for its database
const POLL_MS = 5000; // for a page about many events, which has no stream
const BEHIND_MS = 500; // before asking again a server that gave an older page
const FAILED_MS = 1500; // or none

const main = document.querySelector("main");
const freshSource = () => new Source(main.dataset.followed);
let source = freshSource();
let newest = 0;
let loading = false;
let isStreamDown = false;
let sending = 0;
let reading;
let secondLook;

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const turn = () => main.querySelector("[data-move]")?.dataset.move;
const step = () => main.querySelector("[data-move]")?.dataset.stepName;
const prompt = () => main.querySelector(".prompt [role=status]")?.textContent;
const shownVersion = () => Number(main.dataset.version ?? 0);

function showOffline(offline) {
  const notice = main.querySelector("[data-offline]");
  if (!notice || notice.hidden !== offline) return;
  announceRedraw({ asked: false });
  notice.hidden = !offline;
}

function show(page, { asked }) {
  const [fresh, turnBefore, stepBefore, returnToPlace] = [page.querySelector("main"), turn(), step(), notePlace()];
  if (fresh.dataset.page !== main.dataset.page) return location.reload(); // it needs other scripts
  const outdated = [];
  // What someone is typing, or a timer that they started, stays as it is.
  for (const part of main.querySelectorAll("[data-typed=yes]")) {
    const twin = page.getElementById(part.id);
    // The part's id says what it is about, so a newer version of that is no reason to refuse it.
    const version = twin?.querySelector("[name=version]");
    if (version) part.querySelector("[name=version]").value = version.value;
    twin?.replaceWith(part.cloneNode(true));
    if (!twin && !asked && part.querySelector("[name=result]")) outdated.push(part.id);
  }
  document.title = page.title;
  morph(main, fresh, { asked });
  for (const key of outdated) noteTrouble(key, {}, main.dataset.outdated);
  showTroubles();
  if (turn() !== turnBefore) bringChoicesIntoView({ isNewStep: step() !== stepBefore });
  returnToPlace();
}

// What is being read stays where it is on the screen, however much appears above it.
function notePlace() {
  const landmarks = (scrollY && "keepsPlace" in main.dataset ? [...main.querySelectorAll("[id]")] : [])
    .filter((one) => !one.parentElement.closest("details:not([open])"))
    .map((one) => [one.id, one.getBoundingClientRect().top])
    .sort((one, other) => Math.abs(one[1] - innerHeight / 4) - Math.abs(other[1] - innerHeight / 4));
  return () => {
    for (const [id, top] of landmarks) {
      const landmark = document.getElementById(id);
      if (!landmark || landmark.parentElement.closest("details:not([open])")) continue;
      return scrollBy(0, landmark.getBoundingClientRect().top - top);
    }
  };
}

// A forecast follows its result by a moment, and the stream doesn't announce it.
function lookAgain(after = 3000) {
  clearTimeout(secondLook);
  if (document.hidden || !main.querySelector("[data-pending]")) return;
  secondLook = setTimeout(() => load().then(() => lookAgain(after * 2)), after);
}

const isBusy = (status) => status >= 500 || status === 429;

// Gives no `page` if the server couldn't be reached, was too busy, or answered with something else.
async function post(body) {
  try {
    const headers = { Prefer: "return=representation" };
    const answer = await fetch(location.href, { method: "POST", headers, body, signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
    if (isBusy(answer.status)) return { wasBusy: true };
    const page = parse(await answer.text());
    return page.querySelector("main") ? { page, ok: answer.ok, version: versionOf(answer) } : {};
  } catch {
    return {};
  }
}

// One request at a time, so that an older page can never replace a newer one.
let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work).catch(reportError));

// Gives whether the server failed to answer.
function load() {
  return inTurn(async () => {
    if (sending) return false;
    const signal = (reading = new AbortController()).signal;
    const giveUp = setTimeout(() => reading.abort(), LONGEST_WAIT_MS);
    const { status, page, version } = await source.read(signal).catch(() => ({}));
    clearTimeout(giveUp);
    const hasFailed = !status || isBusy(status) || (page && !page.querySelector("main"));
    if (hasFailed || sending) source = freshSource(); // since what it last read wasn't shown
    if (sending) return false; // or it would offer again the move that is on its way
    if (page && !hasFailed) show(page, { asked: false });
    showOffline(Boolean(hasFailed) || isStreamDown);
    if (!hasFailed) main.dataset.version = version;
    return hasFailed;
  });
}

async function send(form, button) {
  const [key, body] = [keyOf(form), new URLSearchParams(new FormData(form, button))];
  const [isAMove, promptBefore] = ["move" in form.dataset, prompt()];
  form.querySelector(":popover-open")?.hidePopover();
  form.inert = true; // a second tap would only be refused
  sending += 1;
  reading?.abort(); // on a weak signal it could take long, and the answer to this replaces it
  await inTurn(async () => {
    const { page, ok, wasBusy, version } = await post(body);
    announceRedraw({ asked: true });
    form.inert = false;
    forgetTrouble(key);
    if (ok) form.closest("[data-typed]")?.setAttribute("data-typed", ""); // the answer has it as saved
    const refusal = page?.querySelector("[data-trouble]")?.textContent;
    if (page) {
      show(page, { asked: true });
      [source, main.dataset.version] = [freshSource(), version];
    }
    if (ok) form.reset();
    const trouble = page ? refusal : main.dataset[wasBusy ? "busy" : "unsent"];
    if (trouble) noteTrouble(key, button, trouble);
    saySaved(ok && !isAMove && prompt() === promptBefore);
    showTroubles();
  });
  sending -= 1;
}

// Against a clock, other people's moves must not redraw the buttons or hold up a tap.
const isRacing = () => Number(main.querySelector(".prompt.yours [data-seconds-left]")?.textContent) > 0;

async function catchUp() {
  if (loading) return;
  loading = true;
  await queue;
  while (newest > shownVersion()) {
    const wanted = newest;
    const hasFailed = await (isRacing() ? pause(200) : load());
    if (shownVersion() < wanted && !isRacing()) await pause(hasFailed ? FAILED_MS : BEHIND_MS);
  }
  loading = false;
  lookAgain();
}

if (main.dataset.stream) {
  followStream(main.dataset.stream, {
    onVersion(version) {
      showOffline((isStreamDown = false));
      if (version < newest) main.dataset.version = -1; // a backup was restored
      if (!newest && !isRacing()) load(); // now, so that the first result costs a hall no whole pages
      newest = version;
      catchUp();
    },
    onTrouble(isRefused) {
      showOffline((isStreamDown = true));
      if (isRefused) load(); // the page will say why
    },
    onAged: () => isRacing() || load(),
  });
}

async function poll() {
  if (!document.hidden) await load();
  setTimeout(poll, POLL_MS);
}

if ("polled" in main.dataset) {
  setTimeout(poll, POLL_MS);
  document.addEventListener("visibilitychange", () => document.hidden || load());
}

// A bracket that is wider than the screen opens at the match of whoever was searched for, or else at the round in play.
for (const bracket of main.querySelectorAll(".bracket")) {
  const match = bracket.querySelector(".latest") ?? bracket.querySelector("[data-due]");
  if (!match) continue;
  const [card, frame] = [match, bracket].map((one) => one.getBoundingClientRect());
  if (card.right > frame.right) bracket.scrollLeft += card.left - frame.left - (frame.width - card.width) / 2;
}

function stepTo(number) {
  const address = new URL(location.href);
  address.searchParams.set("step", number);
  history.replaceState(null, "", address);
  load();
}

main.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.matches("[role=search]")) return;
  event.preventDefault();
  if (event.submitter.formMethod === "dialog") return;
  if ("step" in form.dataset) return stepTo(event.submitter.value);
  send(form, event.submitter);
});
main.addEventListener("change", (event) => event.target.closest("[data-step]") && stepTo(event.target.value));
main.addEventListener("input", (event) => event.target.closest("[data-typed]")?.setAttribute("data-typed", "yes"));
