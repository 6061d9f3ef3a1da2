// Follows an event's stream, and connects again for as long as the page is open.
const RETRY_MS = 5000;
const LONGEST_AGE_MS = 600_000;

let listensWhileHidden = false;

// For a page that must sound its alert from a pocket or a tab behind others.
export function keepListening(isWanted) {
  const isLettingGo = listensWhileHidden && !isWanted && document.hidden;
  listensWhileHidden = isWanted;
  if (isLettingGo) dispatchEvent(new Event("letgo"));
}

// `onTrouble` is told whether the server refused the stream, rather than dropped it.
// `onAged` is called now and then, since the clock changes what is current and the stream doesn't announce that.
export function followStream(address, { onVersion, onTrouble, onAged }) {
  let stream;
  // A hidden page lets go of its stream, since a browser allows only six connections to a host.
  function listen() {
    stream?.close();
    if (document.hidden && !listensWhileHidden) return;
    stream = new EventSource(address);
    stream.onmessage = ({ data }) => onVersion(JSON.parse(data).version);
    stream.onerror = () => {
      const isRefused = stream.readyState === EventSource.CLOSED;
      onTrouble(isRefused);
      if (isRefused) setTimeout(listen, RETRY_MS);
    };
  }
  document.addEventListener("visibilitychange", listen);
  addEventListener("letgo", listen);
  listen();

  // By the date, because a timer stops while a phone sleeps.
  let since = Date.now();
  function checkAge() {
    if (document.hidden || Date.now() - since < LONGEST_AGE_MS) return;
    since = Date.now();
    onAged();
  }
  setInterval(checkAge, 60_000);
  document.addEventListener("visibilitychange", checkAge);
}
