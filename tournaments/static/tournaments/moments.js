// Shows a seat each match and announcement in turn, until it is acknowledged. The server knows nothing of
// this, so nobody waits while one player watches.
import { bringChoicesIntoView } from "./choices.js";
import { announceRedraw } from "./morph.js";
import { obey, Replay } from "./replay.js";

const main = document.querySelector("main");
const STORED = `cupboard-seen-${main.dataset.story}`;
const MOST_STORED = 40;

// By id: how many steps have been watched, or true once it is acknowledged.
let seen = {};
let replay;
let askedFor;
let stepsBefore;

// Another tab may have seen more. A browser that blocks storage has only this page's memory.
function remember(news = {}) {
  try {
    seen = { ...seen, ...JSON.parse(localStorage.getItem(STORED)), ...news };
    if (Object.keys(news).length) localStorage.setItem(STORED, JSON.stringify(Object.fromEntries(Object.entries(seen).slice(-MOST_STORED))));
  } catch {
    seen = { ...seen, ...news };
  }
}

// One that the player has asked to see again, or else the earliest that they have not acknowledged.
function due() {
  const moments = [...main.querySelectorAll(".moment")];
  return moments.find(({ id }) => id === askedFor) ?? moments.find(({ id }) => seen[id] !== true);
}

function showDue() {
  const moment = due();
  const isAnother = moment?.id !== replay?.id;
  const hasGrown = !isAnother && replay && replay.steps > stepsBefore && replay.step >= stepsBefore;
  for (const one of main.querySelectorAll(".moment")) one.toggleAttribute("data-showing", one === moment);
  if (isAnother) {
    replay?.stop();
    replay = moment && new Replay(moment.id, follow);
  }
  stepsBefore = replay?.steps;
  if (replay && (isAnother || hasGrown)) {
    // A choice may have rewritten the step that asked for it.
    replay.start(askedFor ? 0 : Math.max(0, (seen[replay.id] ?? 0) - 1));
    scrollTo(0, 0);
    if (isAnother) moment.focus({ preventScroll: true });
  } else {
    replay?.draw();
    follow();
  }
  main.dataset.ready = "";
}

// A match that waits for a choice gives the page back once it has been played that far.
function follow() {
  const isAsking = replay?.hasEnded && replay.root.matches(".open");
  const wasWatching = "watching" in main.dataset;
  if (isAsking && seen[replay.id] !== replay.steps) remember({ [replay.id]: replay.steps });
  main.toggleAttribute("data-watching", Boolean(replay) && !isAsking);
  if (wasWatching && (!replay || isAsking)) {
    announceRedraw({ asked: true });
    bringChoicesIntoView({ isNewStep: true });
  }
}

function acknowledge() {
  remember({ [replay.id]: true });
  askedFor = null;
  showDue();
}

main.addEventListener("click", (event) => {
  const [button, link] = [event.target.closest("[data-do]"), event.target.closest("[data-watch]")];
  if (link) {
    event.preventDefault();
    askedFor = link.hash.slice(1);
    showDue();
  } else if (button) {
    if (button.dataset.do === "continue") acknowledge();
    else obey(replay, button);
    announceRedraw({ asked: true });
  }
});
main.addEventListener("redrawn", showDue);
addEventListener("storage", ({ key }) => {
  if (key !== STORED) return;
  remember();
  showDue();
});
remember();
showDue();
bringChoicesIntoView({ isNewStep: false });
