// A result at a table of several. Tapping the names fills in their places, and scores show the places that follow.
// The form works without this, and the server checks whatever is sent.
const DOUBLE_TAP_MS = 450;

function seatsAt(table) {
  const [scores, places] = ["input", "select"].map((tag) => table.querySelectorAll(tag));
  return [...table.querySelectorAll("[data-seat]")].map((button, at) => {
    const [score, place] = [scores[at], places[at]];
    const isEmpty = score.value === "" && place.value === "";
    return {
      button,
      score,
      place,
      given: Number(place.value) || 0,
      merit: score.valueAsNumber * ("lowestWins" in table.dataset ? -1 : 1),
      isOut: place.value === "forfeit" || (isEmpty && "gone" in button.dataset),
    };
  });
}

const playingOf = (seats) => seats.filter((seat) => !seat.isOut);
const areScored = (seats) => playingOf(seats).every((seat) => !Number.isNaN(seat.merit));

// Those whom only places can put in order: everyone, or once the scores are in, those on the same score.
function rivalsOf(seat, seats) {
  const playing = playingOf(seats);
  if (!areScored(seats)) return { rivals: playing, best: 1 };
  const rivals = playing.filter((one) => one.merit === seat.merit);
  return { rivals, best: 1 + playing.filter((one) => one.merit > seat.merit).length };
}

function nextPlace({ rivals, best }) {
  const holders = rivals.filter((one) => one.given === best).length;
  return holders ? nextPlace({ rivals, best: best + holders }) : best;
}

// The last to be placed, unless they share already, and the place before theirs.
function lastAndPrevious(seats) {
  const [last, previous] = seats.filter((seat) => seat.given).sort((one, other) => other.given - one.given);
  const canShare = previous && previous.given < last.given && rivalsOf(last, seats).rivals.includes(previous);
  return canShare ? [last, previous] : null;
}

export function showPlaces(within) {
  for (const table of within?.querySelectorAll(".finishing") ?? []) {
    const [seats, advance, levels] = [seatsAt(table), Number(table.dataset.advance), new Set()];
    for (const seat of seats) {
      const group = rivalsOf(seat, seats);
      const follows = areScored(seats) && !seat.isOut && !seat.given ? nextPlace(group) : 0;
      const sharing = follows ? group.rivals.filter((one) => !one.given).length : 0;
      const { options } = seat.place;
      options[0].text = (follows && follows < options.length - 1 && options[follows].text) || "–";
      seat.button.ariaPressed = String(seat.given > 0);
      seat.button.toggleAttribute("data-is-level", sharing > 1);
      if (sharing > 1) levels.add(follows <= advance && advance < follows + sharing - 1 ? "deciding" : "shared");
    }
    const level = ["deciding", "shared"].find((one) => levels.has(one));
    for (const hint of table.querySelectorAll("[data-level]")) hint.hidden = hint.dataset.level !== level;
    table.querySelector("[data-share]").disabled = !lastAndPrevious(seats);
  }
}

function setPlace({ place }, value) {
  place.value = value;
  place.dispatchEvent(new Event("input", { bubbles: true }));
}

function tap(seat, seats) {
  const group = rivalsOf(seat, seats);
  if (seat.given) {
    setPlace(seat, "");
    for (const later of group.rivals.filter((one) => one.given > seat.given)) setPlace(later, later.given - 1);
  } else if (seat.place.value === "" && (group.rivals.length > 1 || !areScored(seats))) {
    setPlace(seat, nextPlace(group));
  }
}

// Moves on to a score that is still missing, if there is one, so that a number pad is enough.
export function goToNextScore(field) {
  const table = field.closest(".finishing");
  if (!table || !field.matches("input") || field.value === "") return false;
  const seats = seatsAt(table);
  const at = seats.findIndex((seat) => seat.score === field);
  const next = playingOf([...seats.slice(at), ...seats.slice(0, at)]).find((seat) => seat.score.value === "");
  next?.score.focus();
  return Boolean(next);
}

let lastTap = {};
document.addEventListener("click", ({ target, timeStamp, detail }) => {
  const button = target.closest(".finishing button");
  if (!button || (detail && button === lastTap.button && timeStamp - lastTap.timeStamp < DOUBLE_TAP_MS)) return;
  lastTap = { button, timeStamp };
  const seats = seatsAt(button.closest(".finishing"));
  if ("seat" in button.dataset) return tap(seats[button.dataset.seat], seats);
  const [last, previous] = lastAndPrevious(seats) ?? [];
  if (last) setPlace(last, previous.given);
});

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && goToNextScore(event.target)) event.preventDefault();
});
document.addEventListener("input", ({ target }) => showPlaces(target.form));
document.addEventListener("reset", ({ target }) => setTimeout(showPlaces, 0, target));
document.addEventListener("redrawn", ({ target }) => showPlaces(target), { capture: true });
showPlaces(document);
