// Shows what the chosen sport makes of the options that are left empty, and what each ranking's criteria mean.
const { sports, rankings, steps, moveUp } = JSON.parse(document.getElementById("sports").textContent);
const choice = document.querySelector("[data-sport]");
const { form } = choice;

const inWords = (text, units) => text.replace(/%\((\w+)\)s/g, (_whole, unit) => units[unit]);

function criteriaOf(named, sport) {
  const ranking = named || sport.options.ranking;
  return Array.isArray(ranking) ? ranking : rankings[ranking];
}

function explain(ranking, sport) {
  const [named, ...own] = ranking.querySelectorAll("select");
  const usual = criteriaOf("", sport) ?? named.dataset.criteria.split(" ").filter(Boolean);
  const isOwn = named.value === "custom";
  const criteria = isOwn ? own.map((one) => one.value).filter(Boolean) : (criteriaOf(named.value, sport) ?? usual);
  if (!isOwn) ranking.dataset.before = criteria.join(" ");
  for (const option of own.flatMap((one) => [...one.options]).filter((one) => one.value)) {
    option.text = inWords(steps[option.value][0], sport.units);
    option.hidden = sport.unused.includes(option.value) && !option.selected;
  }
  const lines = criteria.map((step, at) => {
    const [title, meaning] = steps[step].map((text) => inWords(text, sport.units));
    const line = document.createElement("li");
    line.append(Object.assign(document.createElement("b"), { textContent: `${title}. ` }), meaning);
    if (isOwn && at) line.append(" ", buttonToMoveUp(ranking, at, title));
    return line;
  });
  // Leaving a field counts as a change, and a button that is replaced under the finger loses its tap.
  const list = ranking.querySelector(".meanings");
  if (list.textContent !== lines.map((line) => line.textContent).join("")) list.replaceChildren(...lines);
}

function buttonToMoveUp(ranking, at, title) {
  const button = Object.assign(document.createElement("button"), { type: "button", className: "link" });
  Object.assign(button, { textContent: moveUp, ariaLabel: `${moveUp}: ${title}` });
  button.addEventListener("click", () => {
    const chosen = [...ranking.querySelectorAll(".inputs select")].filter((one) => one.value);
    [chosen[at - 1].value, chosen[at].value] = [chosen[at].value, chosen[at - 1].value];
    for (const kind of ["input", "change"]) chosen[at].dispatchEvent(new Event(kind, { bubbles: true }));
    ranking.querySelectorAll(".meanings button")[Math.max(at - 2, 0)].focus();
  });
  return button;
}

// An organiser's own list starts as the one that they had, so that they need only reorder it.
function startOwnList(ranking) {
  const [, ...own] = ranking.querySelectorAll("select");
  const before = ranking.dataset.before?.split(" ") ?? [];
  if (own.every((one) => !one.value)) own.forEach((one, at) => (one.value = before[at] ?? ""));
}

function show() {
  const sport = sports[choice.value];
  for (const input of form.querySelectorAll("[data-usual]")) {
    input.dataset.plain ??= input.placeholder;
    const usual = sport.options[input.dataset.usual];
    input.placeholder = (Array.isArray(usual) ? usual[input.dataset.at] : usual) ?? input.dataset.plain;
  }
  for (const input of form.querySelectorAll("[data-sport-rule]")) {
    const usual = sport.rules[input.dataset.sportRule];
    // A stage may have a sport of its own, whose rules stay.
    const isKept = input.value && input.closest("[data-builder]");
    input.disabled = input.closest(".group").hidden = usual === undefined && !isKept;
    input.placeholder = usual ?? "";
  }
  for (const fold of form.querySelectorAll("[data-sport-rules]")) fold.hidden = !fold.querySelector(":is(input, select):enabled");
  for (const ranking of form.querySelectorAll(".ranking")) explain(ranking, sport);
}

form.addEventListener("change", ({ target }) => {
  if (target.value === "custom" && target.closest?.(".ranking")) startOwnList(target.closest(".ranking"));
  show();
});
// The points go together, so whoever changes one keeps the others.
form.addEventListener("input", ({ target }) => {
  if (target.dataset?.usual !== "points" || !target.value) return;
  for (const other of target.closest(".inputs").querySelectorAll("input")) {
    if (!other.value && !Number.isNaN(Number(other.placeholder))) other.value = other.placeholder;
  }
});
addEventListener("redraw", () => queueMicrotask(show));
show();
