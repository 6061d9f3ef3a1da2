// Fetches a live page again, at the least cost to the server and the Wi-Fi. benchmarks/phones.py does the same.

// One address's latest text. The server sends only the lines that have changed, or nothing at all.
class Text {
  text;
  #etag;

  async read(address, signal) {
    const headers = this.#etag ? { "If-None-Match": this.#etag, "A-IM": "lines" } : { "A-IM": "identity" };
    // At first, the browser's own copy may do.
    const answer = await fetch(address, { headers, signal, cache: this.#etag ? "no-store" : "no-cache" });
    const before = this.text;
    if (answer.status === 226) {
      const lines = before.split("\n");
      this.text = (await answer.json()).flatMap((piece) => (Array.isArray(piece) ? lines.slice(...piece) : piece)).join("\n");
    } else if (answer.status !== 304) {
      this.text = await answer.text();
    }
    this.#etag = answer.headers.get("ETag");
    const status = answer.ok || answer.status === 304 ? 200 : answer.status;
    return { status, version: versionOf(answer), isNew: this.text !== before };
  }
}

// Of the event. A page that says none has nothing to catch up with.
export const versionOf = (answer) => Number(answer.headers.get("Cupboard-Version") ?? Infinity);
export const parse = (html) => new DOMParser().parseFromString(html, "text/html");

export class Source {
  #page = new Text();
  #search = new Text();
  #followed;
  #sharedAddress;

  // `followed` is where to ask what a search adds to the page that everyone shares.
  constructor(followed) {
    if (new URLSearchParams(location.search).get("q")) this.#followed = followed;
  }

  // Gives the `status`, the event's `version` and, if it has changed, the `page`.
  async read(signal) {
    const { isNew, ...read } = await (this.#followed ? this.#readSearch(signal) : this.#page.read(location.href, signal));
    if (!isNew) return read;
    let html = this.#page.text;
    for (const [mark, fill] of Object.entries(read.fills ?? {})) html = html.replaceAll(mark, () => fill);
    return { ...read, page: parse(html) };
  }

  async #readSearch(signal) {
    const known = this.#sharedAddress;
    const asked = [this.#search.read(this.#followed + location.search, signal), known && this.#page.read(known, signal)];
    await Promise.allSettled(asked); // so that neither is still on its way at the next reading
    let [search, shared] = await Promise.all(asked);
    if (search.status !== 200) return { ...(await this.#page.read(location.href, signal)), isNew: true }; // it says why
    const { page, fills } = JSON.parse(this.#search.text);
    this.#sharedAddress = location.pathname + page;
    if (this.#sharedAddress !== known) shared = await this.#page.read(this.#sharedAddress, signal);
    const version = Math.min(search.version, shared.version);
    return { status: shared.status, version, fills, isNew: search.isNew || shared.isNew };
  }
}
