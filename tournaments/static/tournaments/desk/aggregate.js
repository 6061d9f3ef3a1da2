// Adds a second leg's scores to the first's as they are typed.
export function addUp(form) {
  for (const total of form?.querySelectorAll("[data-first-leg]") ?? []) {
    const { firstLeg, secondLeg } = total.dataset;
    total.textContent = Number(firstLeg) + (form.elements[secondLeg].valueAsNumber || 0);
  }
}

document.addEventListener("input", ({ target }) => addUp(target.form));
