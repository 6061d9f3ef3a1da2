// Makes a page match a fresh copy of itself in place. A field that is moved would lose its caret.
const alike = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id;

// `isKept` says which of the nodes that the fresh copy lacks must stay anyway.
export function morph(old, fresh, isKept) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  copyAttributes(old, fresh);
  const [spare, wanted] = [[...old.childNodes], [...fresh.childNodes]];
  const pairs = wanted.map((child) => {
    const index = spare.findIndex((node) => !node.dataset?.local && alike(node, child));
    return [index < 0 ? null : spare.splice(index, 1)[0], child];
  });
  const kept = spare.filter(isKept);
  for (const node of spare) if (!kept.includes(node)) node.remove();

  let next = old.firstChild;
  for (const [own, child] of pairs) {
    while (kept.includes(next)) next = next.nextSibling;
    // Whatever holds the focus stays put, and the others are arranged around it.
    if (own && (own === next || own.contains(document.activeElement))) next = own.nextSibling;
    else old.insertBefore(own ?? child, next);
    if (own) morph(own, child, isKept);
  }
}

function copyAttributes(old, fresh) {
  const isTheUsers = (name) => name === "data-typed" || name === "open";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheUsers(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheUsers(name)) old.setAttribute(name, value);
  }
}
