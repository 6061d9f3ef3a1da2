const { stream, version } = document.currentScript.dataset;
const desk = document.querySelector(".desk");

// The desk is drawn afresh after each result. This keeps what was typed for the other matches.
const keyOf = (input) => `${input.id}@${input.form.elements.version.value}`;
const valueOf = (input) => (input.type === "checkbox" ? "checked" : "value");
const KEPT = "form[data-keep] :is(input[type=number], input[type=checkbox], select)";

function restoreTyping() {
  for (const input of desk.querySelectorAll(KEPT)) {
    const typed = sessionStorage.getItem(keyOf(input));
    if (typed === null) continue;
    input[valueOf(input)] = JSON.parse(typed);
    input.closest("details")?.setAttribute("open", "");
  }
}
desk.addEventListener("input", ({ target }) => {
  if (target.matches(KEPT)) sessionStorage.setItem(keyOf(target), JSON.stringify(target[valueOf(target)]));
});
restoreTyping();

// It also follows what workers and other desks do, until someone begins to use it.
let [shown, newest] = [Number(version), 0];
let [changes, inUse, loading] = [null, false, false];

async function catchUp() {
  if (loading) return;
  loading = true;
  try {
    while (newest > shown) {
      const page = new DOMParser().parseFromString(await (await fetch(location.href)).text(), "text/html");
      const script = page.querySelector("script[data-version]");
      if (inUse || !script) return;
      shown = Number(script.dataset.version);
      desk.replaceChildren(...page.querySelector(".desk").childNodes);
      restoreTyping();
    }
  } catch {
    // The stream says when the server is back.
  } finally {
    loading = false;
  }
}

function listen() {
  changes?.close(); // a browser allows only six connections to a host, so a hidden tab lets go
  if (inUse || document.hidden) return;
  changes = new EventSource(stream);
  changes.onmessage = (message) => {
    newest = JSON.parse(message.data).version;
    catchUp();
  };
}
document.addEventListener("visibilitychange", listen);
for (const use of ["focusin", "pointerdown"]) {
  desk.addEventListener(use, () => {
    inUse = true;
    listen();
  });
}
listen();
