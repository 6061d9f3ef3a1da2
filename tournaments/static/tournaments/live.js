// Keeps a game's page up to date, and sends its forms without a page load. It works without this too.
const main = document.querySelector("main");
let newest = 0;
let loading = false;
let sending = 0;
let stream;
const folded = new Map();

const showOffline = (offline) => main.querySelector("[data-offline]")?.toggleAttribute("hidden", !offline);
const turn = () => main.querySelector("[data-move]")?.dataset.move;

function show(page) {
  const fresh = page.querySelector("main");
  const [turnBefore, focused] = [turn(), document.activeElement.id];
  const chosen = [...main.querySelectorAll("input:checked")].map((input) => input.id);
  // What someone is typing stays, and so does whatever they have folded or unfolded.
  const typed = [...main.querySelectorAll("[data-typed=yes]")];
  for (const [id, open] of folded) page.getElementById(id)?.toggleAttribute("open", open);
  document.title = page.title;
  main.dataset.version = fresh.dataset.version ?? Infinity;
  main.replaceChildren(...fresh.childNodes);
  for (const part of typed) document.getElementById(part.id)?.replaceWith(part);
  if (turn() === turnBefore) {
    for (const id of chosen) document.getElementById(id)?.setAttribute("checked", "");
  } else {
    bringMovesIntoView();
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
}

function bringMovesIntoView() {
  const moves = [...main.querySelectorAll("[data-move] button")];
  const inView = (move) => {
    const { top } = move.getBoundingClientRect();
    return top > innerHeight * 0.1 && top < innerHeight * 0.6;
  };
  if (!moves.some(inView)) moves[0]?.scrollIntoView({ block: "center" });
}

// One request at a time, so that an older page can never replace a newer one.
let queue = Promise.resolve();
function load(url, options) {
  queue = queue.then(async () => {
    try {
      const answer = await fetch(url, options);
      if (answer.status >= 500) throw new Error(answer.statusText);
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      if (options || !sending) show(page); // or it would offer again the move that is on its way
    } catch {
      showOffline(true);
      await new Promise((done) => setTimeout(done, 1000));
    }
  });
  return queue;
}

// Against a clock, other people's moves must not redraw the buttons or hold up a tap.
const isRacing = () => Number(main.querySelector(".prompt.yours [data-seconds-left]")?.textContent) > 0;

async function catchUp() {
  if (loading) return;
  loading = true;
  await queue;
  while (newest > Number(main.dataset.version)) {
    if (isRacing()) await new Promise((done) => setTimeout(done, 200));
    else await load(location.href);
  }
  loading = false;
}

// A hidden page lets go of its stream, since a browser allows only six connections to a host.
function listen() {
  stream?.close();
  if (document.hidden || !main.dataset.stream) return;
  stream = new EventSource(main.dataset.stream);
  stream.onmessage = (message) => {
    showOffline(false);
    newest = JSON.parse(message.data).version;
    catchUp();
  };
  stream.onerror = () => {
    showOffline(true);
    if (stream.readyState !== EventSource.CLOSED) return;
    load(location.href); // it was refused, and the page will say why
    setTimeout(listen, 5000);
  };
}
document.addEventListener("visibilitychange", listen);
listen();

function stepTo(step) {
  history.replaceState(null, "", `?step=${step}`);
  load(location.href);
}

main.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (event.submitter.formMethod === "dialog") return;
  if ("step" in form.dataset) return stepTo(event.submitter.value);
  const body = new URLSearchParams(new FormData(form, event.submitter));
  form.inert = true; // a second tap would only be refused
  form.closest("[data-typed]")?.setAttribute("data-typed", ""); // the answer has it as saved, or as refused
  sending += 1;
  await load(location.href, { method: "POST", body });
  sending -= 1;
  form.inert = false;
});
main.addEventListener("change", (event) => event.target.closest("[data-step]") && stepTo(event.target.value));
main.addEventListener("input", (event) => event.target.closest("[data-typed]")?.setAttribute("data-typed", "yes"));
main.addEventListener("click", (event) => {
  const details = event.target.closest("summary")?.parentElement;
  if (details?.id) folded.set(details.id, !details.open);
});
