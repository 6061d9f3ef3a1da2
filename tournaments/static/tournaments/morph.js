// Makes a live page match a fresh copy of itself, in place. Focus, scrolling and what is typed all stay.
// Every page that updates by itself does so through here.

const foldedByHand = new WeakSet();
addEventListener("click", ({ target }) => target.closest("summary") && foldedByHand.add(target.closest("details")));
addEventListener("input", ({ target }) => {
  for (let fold = target.closest("details"); fold; fold = fold.parentElement.closest("details")) foldedByHand.add(fold);
});

// `asked` says whether the user asked for the change, for taps.js.
// `isKept` says which of the nodes that the fresh copy lacks must stay anyway.
// It sends "redrawn" on the root, before anything is painted.
export function morph(root, fresh, { asked = false, isKept = () => false } = {}) {
  announceRedraw({ asked });
  const focused = document.activeElement;
  const byId = lastingElements(root, fresh);
  const lasting = new Set(byId.values());
  morphChildren(root, fresh, { byId, isKept: (node) => !lasting.has(node) && isKept(node) });
  root.dispatchEvent(new Event("redrawn"));
  if (focused !== document.activeElement && focused?.isConnected) focused.focus({ preventScroll: true });
}

// Tells taps.js that the page is about to change.
export function announceRedraw({ asked }) {
  dispatchEvent(new CustomEvent("redraw", { detail: { asked } }));
}

// By id. A form whose id has gone takes its fields with it, or a score could pass to another opponent.
function lastingElements(root, fresh) {
  const wanted = new Set([...fresh.querySelectorAll("[id]")].map((element) => element.id));
  const lasting = new Map();
  for (const element of root.querySelectorAll("[id]")) {
    const holder = element.parentElement.closest("[id]");
    const isHeld = holder === root || !root.contains(holder) || lasting.get(holder.id) === holder;
    if (isHeld && wanted.has(element.id)) lasting.set(element.id, element);
  }
  return lasting;
}

function morphNode(old, fresh, page) {
  if (old.isEqualNode(fresh)) return;
  if (old.nodeType !== Node.ELEMENT_NODE) return void (old.nodeValue = fresh.nodeValue);
  copyAttributes(old, fresh);
  morphChildren(old, fresh, page);
}

function morphChildren(old, fresh, page) {
  const spare = new Set(old.childNodes);
  const pairs = [...fresh.childNodes].map((child) => [twinOf(child, old, spare, page.byId), child]);
  for (const node of spare) if (!page.isKept(node)) node.remove();

  let next = old.firstChild;
  for (const [own, child] of pairs) {
    while (spare.has(next)) next = next.nextSibling;
    // Whatever holds the focus stays put, and the others are arranged around it. A moved field loses its caret.
    const staysPut = own === next || (own.parentNode === old && own.contains(document.activeElement));
    if (staysPut) next = own.nextSibling;
    else old.insertBefore(own, next);
  }
  for (const [own, child] of pairs) morphNode(own, child, page);
}

// An element with an id is found wherever it was. Any other is the next of its kind, or else new and empty.
function twinOf(child, parent, spare, byId) {
  const isAlike = (node) => node.nodeName === child.nodeName && node.id === child.id && !node.dataset?.local;
  let twin = byId.get(child.id);
  byId.delete(child.id);
  if (!twin || !isAlike(twin) || twin.contains(parent)) {
    twin = null;
    for (const node of spare) if (isAlike(node) && isSameField(node, child) && (twin = node)) break;
  }
  spare.delete(twin);
  return twin ?? child.cloneNode(false);
}

// What was chosen in one field must not pass to another.
const isSameField = (old, fresh) => !("form" in old) || (old.name === fresh.name && old.type === fresh.type);

function copyAttributes(old, fresh) {
  const isTheUsers = (name) => name === "data-typed" || (name === "open" && foldedByHand.has(old));
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheUsers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheUsers(name)) old.setAttribute(name, value);
  }
}
