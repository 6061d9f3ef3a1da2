// Keeps a webhook's deliveries up to date for as long as some are waiting.
import { morph } from "./morph.js";

const LOOK_EVERY_MS = 2000;
const deliveries = document.getElementById("deliveries");

async function redraw() {
  const answer = await fetch(location.href, { headers: { "Cupboard-Part": "1" } });
  const fresh = new DOMParser().parseFromString(await answer.text(), "text/html").getElementById("deliveries");
  if (fresh) morph(deliveries, fresh);
}

while (deliveries.querySelector("[data-waiting]")) {
  await new Promise((done) => setTimeout(done, LOOK_EVERY_MS));
  if (!document.hidden) await redraw().catch(() => {}); // the next look may find the connection back
}
