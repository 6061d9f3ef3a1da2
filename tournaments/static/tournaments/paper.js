// Prints what the form says: if the choice has changed, the page is fetched again first.
const button = document.getElementById("print");
if (button) {
  let hasChanged = false;
  button.hidden = false;
  button.form?.addEventListener("change", () => (hasChanged = true));
  button.addEventListener("click", () => {
    if (!hasChanged) return print();
    location.assign(`?${new URLSearchParams(new FormData(button.form))}#print`);
  });
  const printIfAsked = () => {
    if (location.hash !== "#print") return;
    history.replaceState(null, "", location.search);
    print();
  };
  addEventListener("load", printIfAsked);
  addEventListener("hashchange", printIfAsked);
}
