// Sends an admin form only once the server has answered, since the browser's error page would lose what was typed.
(() => {
  const TYPED = "input:not([type=hidden]), select, textarea";
  let reached;

  addEventListener("submit", async (event) => {
    const [form, button, notice] = [event.target, event.submitter, document.getElementById("unreached")];
    const isPosted = (button?.getAttribute("formmethod") ?? form.getAttribute("method")) === "post";
    // The desk's script has just had an answer, when it sends a form as a page.
    if (event.defaultPrevented || form === reached || form.dataset.asPage) return;
    if (!notice || !isPosted || !form.querySelector(TYPED)) return;
    event.preventDefault();
    notice.hidden = await fetch("/now").then(Boolean, () => false);
    if (!notice.hidden) return;
    reached = form;
    form.requestSubmit(button?.isConnected ? button : null);
    reached = null;
  });
})();
