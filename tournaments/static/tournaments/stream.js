// Follows an event's stream, and connects again for as long as the page is open.
const RETRY_MS = 5000;

// `onTrouble` is told whether the server refused the stream, rather than dropped it.
export function followStream(address, { onVersion, onTrouble }) {
  let stream;
  // A hidden page lets go of its stream, since a browser allows only six connections to a host.
  function listen() {
    stream?.close();
    if (document.hidden) return;
    stream = new EventSource(address);
    stream.onmessage = ({ data }) => onVersion(JSON.parse(data).version);
    stream.onerror = () => {
      const isRefused = stream.readyState === EventSource.CLOSED;
      onTrouble(isRefused);
      if (isRefused) setTimeout(listen, RETRY_MS);
    };
  }
  document.addEventListener("visibilitychange", listen);
  listen();
}
