// Plays the one match on a replay's own page.
import { obey, Replay } from "./replay.js";

const replay = new Replay(document.querySelector(".moment").id);
replay.start();
replay.root.addEventListener("click", ({ target }) => target.dataset.do && obey(replay, target));
