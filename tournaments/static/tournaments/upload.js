// Previews an upload after each change. A page load would make the browser forget the chosen file.
const upload = document.querySelector("form.upload");
const [understood, working] = ["understood", "working"].map((id) => document.getElementById(id));
let latest = 0;
if (upload.elements.browser_zone) upload.elements.browser_zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

async function sendUpload(button, { isANewFile = false } = {}) {
  const [body, own, focused] = [new FormData(upload, button), ++latest, document.activeElement.id];
  [working.hidden, understood.inert] = [false, true];
  let shown = [upload.dataset.failed];
  try {
    const answer = await fetch(location.href, { method: "POST", body, headers: { "X-Requested-With": "fetch" } });
    if (answer.headers.get("Content-Type")?.includes("json")) {
      const { go, detail } = await answer.json();
      if (answer.ok) return location.assign(go);
      shown = [detail];
    } else {
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      shown = page.getElementById("understood").childNodes;
    }
  } catch {
    // It is said below.
  }
  if (own !== latest) return;
  dispatchEvent(new CustomEvent("redraw", { detail: { asked: Boolean(button) } })); // for taps.js
  understood.replaceChildren(...shown);
  [working.hidden, understood.inert] = [true, false];
  if (document.activeElement === document.body) document.getElementById(focused)?.focus();
  // On a phone the answer lies below the whole form.
  const isOutOfView = understood.getBoundingClientRect().top > innerHeight * 0.8;
  if (isANewFile && isOutOfView) understood.scrollIntoView({ block: "start" });
}

function preview(event) {
  const { target } = event;
  if (target.type === "file") {
    event.stopPropagation(); // or Unfold writes the file's name into the nearest text box, the event's name
    understood.replaceChildren(); // the choices were for another file
  }
  // The name changes no preview, and one drawn afresh would swallow a click on its button.
  const hasAFile = [...upload.querySelectorAll("[type=file]")].some((field) => field.value);
  if (target.name !== "name" && hasAFile) sendUpload(undefined, { isANewFile: target.type === "file" });
}

upload.addEventListener("change", preview, { capture: true });
understood.addEventListener("click", ({ target }) => {
  if (!target.dataset.chooseSport) return;
  const sport = upload.querySelector("select[data-sport]");
  sport.value = target.dataset.chooseSport;
  sport.dispatchEvent(new Event("change", { bubbles: true }));
});
upload.addEventListener("submit", (event) => {
  event.preventDefault();
  sendUpload(event.submitter);
});
