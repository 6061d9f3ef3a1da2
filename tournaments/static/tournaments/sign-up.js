// Sends the sign-up form so that a lost answer loses nothing. Sending it again never signs anyone up twice.
const LONGEST_WAIT_MS = 30_000;

const form = document.querySelector(".sign-up form");
form?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const [notice, button] = [document.getElementById("unreached"), form.querySelector("button")];
  const body = new URLSearchParams(new FormData(form));
  [notice.hidden, button.disabled] = [true, true];
  const answer = await fetch(form.action, { method: "POST", body, signal: AbortSignal.timeout(LONGEST_WAIT_MS) }).catch(() => null);
  button.disabled = false;
  if (answer?.redirected) return location.assign(answer.url);
  if (answer && answer.status < 500) return form.submit(); // for the page that says what is wrong
  notice.hidden = false;
  notice.scrollIntoView({ block: "nearest" });
});
