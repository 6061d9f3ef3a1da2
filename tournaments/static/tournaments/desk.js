// The desk reloads after each result. This keeps what was typed for the other matches.
for (const form of document.querySelectorAll("form[data-keep]")) {
  for (const input of form.querySelectorAll("input[type=number], input[type=checkbox]")) {
    const key = `${input.id}@${form.elements.version?.value}`;
    const property = input.type === "checkbox" ? "checked" : "value";
    const typed = sessionStorage.getItem(key);
    if (typed !== null) {
      input[property] = JSON.parse(typed);
      input.closest("details")?.setAttribute("open", "");
    }
    input.addEventListener("input", () => sessionStorage.setItem(key, JSON.stringify(input[property])));
  }
}

// It also reloads when a worker or another desk changes the event, unless someone has begun to use it.
const { stream, version } = document.currentScript.dataset;
let changes;
let inUse = false;
function listen() {
  changes?.close(); // a browser allows only six connections to a host, so a hidden tab lets go
  if (inUse || document.hidden) return;
  changes = new EventSource(stream);
  changes.onmessage = (message) => JSON.parse(message.data).version > Number(version) && location.reload();
}
document.addEventListener("visibilitychange", listen);
for (const use of ["focusin", "pointerdown"]) {
  document.querySelector(".desk").addEventListener(use, () => {
    inUse = true;
    listen();
  });
}
listen();
