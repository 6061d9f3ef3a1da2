// Keeps an event's or a seat's page up to date, and sends its forms without a page load. It works without this too.
import { announceRedraw } from "./redraw.js";
import { followStream } from "./stream.js";
import { forgetTrouble, keyOf, noteTrouble, showTroubles } from "./unsent.js";

const LONGEST_WAIT_MS = 30_000; // longer than the server waits for its database

const main = document.querySelector("main");
let newest = 0;
let loading = false;
let sending = 0;
let secondLook;
const folded = new Map();

const pause = (milliseconds) => new Promise((done) => setTimeout(done, milliseconds));
const turn = () => main.querySelector("[data-move]")?.dataset.move;
const foldsAround = (part) => [...main.querySelectorAll("details")].filter((fold) => fold.contains(part));

function showOffline(offline) {
  const notice = main.querySelector("[data-offline]");
  if (!notice || notice.hidden !== offline) return;
  announceRedraw({ asked: false });
  notice.hidden = !offline;
}

function show(page) {
  const fresh = page.querySelector("main");
  const [turnBefore, refocus] = [turn(), noteFocus()];
  const chosen = [...main.querySelectorAll("input:checked")].map((input) => input.id);
  // What someone is typing stays, and so does whatever they have folded or unfolded.
  const restoreTyping = noteTyping();
  for (const [id, open] of folded) page.getElementById(id)?.toggleAttribute("open", open);
  document.title = page.title;
  main.dataset.version = fresh.dataset.version ?? Infinity;
  const returnToPlace = notePlace();
  redraw(fresh);
  restoreTyping();
  showTroubles();
  if (turn() === turnBefore) {
    for (const id of chosen) document.getElementById(id)?.setAttribute("checked", "");
  } else {
    bringMovesIntoView();
  }
  refocus();
  returnToPlace();
}

// The search box never leaves the page, or a phone would put its keyboard away in mid-word.
function redraw(fresh) {
  let [kept, twin] = [main, fresh].map((root) => root.querySelector("[data-stays]"));
  if (!kept || !twin) return main.replaceChildren(...fresh.childNodes);
  for (; kept !== main; [kept, twin] = [kept.parentNode, twin.parentNode]) {
    for (const old of [...kept.parentNode.childNodes]) if (old !== kept) old.remove();
    const siblings = [...twin.parentNode.childNodes];
    kept.before(...siblings.slice(0, siblings.indexOf(twin)));
    kept.after(...siblings.slice(siblings.indexOf(twin) + 1));
  }
}

function noteTyping() {
  const typed = [...main.querySelectorAll("[data-typed=yes]")];
  const unfolded = typed.filter((part) => foldsAround(part).every((fold) => fold.open));
  return () => {
    for (const part of typed) {
      const twin = document.getElementById(part.id);
      // The part's id says what it is about, so a newer version of that is no reason to refuse it.
      const version = twin?.querySelector("[name=version]");
      if (version) part.querySelector("[name=version]").replaceWith(version);
      twin?.replaceWith(part);
    }
    for (const fold of unfolded.flatMap(foldsAround)) fold.open = true;
  };
}

// A link or a fold has no id of its own, so it is found again by its place in something that has.
function noteFocus() {
  const focused = document.activeElement;
  const holder = focused.matches("a, summary") ? focused.closest("[id]") : focused;
  const within = (element) => [element, ...element.querySelectorAll("a, summary")];
  const position = holder?.id ? within(holder).indexOf(focused) : -1;
  return () => {
    const again = position >= 0 && document.getElementById(holder.id);
    if (again) within(again)[position]?.focus({ preventScroll: true });
  };
}

// What is being read stays where it is on the screen, however much appears above it.
function notePlace() {
  const scrolled = [...main.querySelectorAll(".bracket[id]")].map((one) => [one.id, one.scrollLeft]);
  const landmarks = (scrollY && "keepsPlace" in main.dataset ? [...main.querySelectorAll("[id]")] : [])
    .filter((one) => !one.parentElement.closest("details:not([open])"))
    .map((one) => [one.id, one.getBoundingClientRect().top])
    .sort((one, other) => Math.abs(one[1] - innerHeight / 4) - Math.abs(other[1] - innerHeight / 4));
  return () => {
    for (const [id, left] of scrolled) if (left) document.getElementById(id)?.scrollTo({ left });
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

function bringMovesIntoView() {
  const moves = [...main.querySelectorAll("[data-move] button")];
  const inView = (move) => {
    const { top } = move.getBoundingClientRect();
    return top > innerHeight * 0.1 && top < innerHeight * 0.6;
  };
  if (!moves.some(inView)) moves[0]?.scrollIntoView({ block: "center" });
}

// Gives no `page` if the server couldn't be reached, was too busy, or answered with something else.
async function fetchPage(options) {
  try {
    const answer = await fetch(location.href, { ...options, signal: AbortSignal.timeout(LONGEST_WAIT_MS) });
    if (answer.status >= 500 || answer.status === 429) return { isBusy: true };
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return page.querySelector("main") ? { page, ok: answer.ok } : {};
  } catch {
    return {};
  }
}

// One request at a time, so that an older page can never replace a newer one.
let queue = Promise.resolve();
const inTurn = (work) => (queue = queue.then(work).catch(reportError));

function load() {
  return inTurn(async () => {
    const { page } = await fetchPage();
    if (sending) return; // or it would offer again the move that is on its way
    if (!page) {
      showOffline(true);
      return pause(1000);
    }
    announceRedraw({ asked: false });
    show(page);
  });
}

async function send(form, button) {
  const [key, body] = [keyOf(form), new URLSearchParams(new FormData(form, button))];
  form.inert = true; // a second tap would only be refused
  sending += 1;
  await inTurn(async () => {
    const { page, ok, isBusy } = await fetchPage({ method: "POST", body });
    announceRedraw({ asked: true });
    form.inert = false;
    forgetTrouble(key);
    if (ok) form.closest("[data-typed]")?.setAttribute("data-typed", ""); // the answer has it as saved
    const refusal = page?.querySelector("[data-trouble]")?.textContent;
    if (page) show(page);
    const trouble = page ? refusal : main.dataset[isBusy ? "busy" : "unsent"];
    if (trouble) noteTrouble(key, button, trouble);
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
  while (newest > Number(main.dataset.version)) {
    const began = performance.now();
    await (isRacing() ? pause(200) : load());
    // Onlookers rest as long as the page took, so that a hall of phones can't crowd out the desk.
    if ("keepsPlace" in main.dataset) await pause(Math.min(performance.now() - began, 3000));
  }
  loading = false;
  lookAgain();
}

if (main.dataset.stream) {
  followStream(main.dataset.stream, {
    onVersion(version) {
      showOffline(false);
      if (version < newest) main.dataset.version = -1; // a backup was restored
      newest = version;
      catchUp();
    },
    onTrouble(isRefused) {
      showOffline(true);
      if (isRefused) load(); // the page will say why
    },
    onAged: () => isRacing() || load(),
  });
}

// A bracket that is wider than the screen opens at the match of whoever was searched for.
for (const match of main.querySelectorAll(".bracket .latest")) {
  const bracket = match.closest(".bracket");
  const [card, frame] = [match, bracket].map((one) => one.getBoundingClientRect());
  if (card.right > frame.right) bracket.scrollLeft += card.left - frame.left - (frame.width - card.width) / 2;
}

function stepTo(step) {
  const address = new URL(location.href);
  address.searchParams.set("step", step);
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
main.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (details?.id) folded.set(details.id, !details.open);
});
