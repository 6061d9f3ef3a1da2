// Says in a seat's prompt that a form was saved, or which weren't sent or were refused while the page offers them.
const TIME_TO_READ_MS = 10_000;
const SAVED_MS = 3000;

const main = document.querySelector("main");
const troubles = new Map();
let savedUntil = 0;

// A form's key changes once what it would send has been done, or can't be.
export const keyOf = (form) => form.dataset.key ?? form.closest("[id]")?.id;
const formWith = (key) => [...main.querySelectorAll("form[method=post]")].find((form) => keyOf(form) === key);

// A refusal may come with a page that has lost the form. It is then shown for long enough to be read.
export function noteTrouble(key, { name, value }, text) {
  troubles.set(key, { name, value, text, until: formWith(key) ? 0 : Date.now() + TIME_TO_READ_MS });
}

export function forgetTrouble(sentKey) {
  for (const key of troubles.keys()) if (key === sentKey || !formWith(key)) troubles.delete(key);
}

// The form that follows a saved one may look just the same.
export function saySaved(isSaved) {
  savedUntil = isSaved ? Date.now() + SAVED_MS : 0;
  if (isSaved) setTimeout(showSaved, SAVED_MS + 50);
}

function showSaved() {
  main.querySelector(".prompt .saved")?.remove();
  if (Date.now() >= savedUntil) return;
  const note = Object.assign(document.createElement("p"), { className: "saved" });
  note.dataset.text = `${main.dataset.saved} ${main.querySelector("[data-receipt]")?.textContent ?? ""}`.trim();
  main.querySelector(".prompt")?.append(note);
}

export function showTroubles() {
  showSaved();
  for (const notice of main.querySelectorAll("[data-trouble]")) notice.remove();
  for (const button of main.querySelectorAll("[data-chosen]")) button.removeAttribute("data-chosen");
  for (const [key, { name, value, until }] of troubles) {
    const form = formWith(key);
    if (!form && Date.now() > until) troubles.delete(key);
    const buttons = [...(form?.querySelectorAll("button") ?? [])];
    buttons.find((button) => button.name === name && button.value === value)?.setAttribute("data-chosen", "");
  }
  for (const text of new Set([...troubles.values()].map((trouble) => trouble.text))) {
    const notice = Object.assign(document.createElement("p"), { className: "notice", role: "alert", textContent: text });
    notice.toggleAttribute("data-trouble");
    main.querySelector(".prompt")?.append(notice);
  }
}
