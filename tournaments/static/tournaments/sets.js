// A set's boxes on a player's page. One that can take no further digit moves on, and the last goes to Send.
const BOX = ".sets input";
let wasEmpty = false; // a box that is gone back to stays put, so that any score can be typed

function isDecided(boxes, toWin) {
  const leads = boxes.map((box, at) => (at % 2 ? 0 : Math.sign(box.valueAsNumber - boxes[at + 1].valueAsNumber)));
  return [1, -1].some((side) => leads.filter((lead) => lead === side).length >= toWin);
}

function moveOn(box) {
  const sets = box.closest(".sets");
  const boxes = [...sets.querySelectorAll("input")];
  const next = !isDecided(boxes, Number(sets.dataset.toWin)) && boxes[boxes.indexOf(box) + 1];
  (next || box.form.querySelector(":scope > button.yes")).focus();
}

addEventListener("focusin", ({ target }) => (wasEmpty = target.value === ""));
addEventListener("input", ({ target }) => {
  if (!target.matches(BOX) || !wasEmpty || target.value === "") return;
  if (target.value === "0" || target.valueAsNumber * 10 > Number(target.dataset.most)) moveOn(target);
});
addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches(BOX) || event.target.value === "") return;
  event.preventDefault();
  moveOn(event.target);
});
