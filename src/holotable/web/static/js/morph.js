// Makes the page match new HTML while keeping its nodes, and with them focus, scroll and typing.
//
// Siblings are matched by `id`, `data-key` or `data-part`, and otherwise in order by tag. Some
// state is the user's, and is left alone: whether a <details> is open, the text being typed in the
// focused field, and any field marked `data-own`. What a `data-part` holds is patched separately.

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(parent, html) {
  morphChildren(parent, parse(html));
}

function identity(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return node.nodeName;
  const key = node.getAttribute("id") ?? node.dataset.key ?? node.dataset.part;
  return JSON.stringify([node.nodeName, key, node.getAttribute("type")]);
}

function morphChildren(parent, model) {
  const spare = new Map();
  for (const node of parent.childNodes) {
    const name = identity(node);
    if (spare.has(name)) spare.get(name).push(node);
    else spare.set(name, [node]);
  }
  const wanted = [...model.childNodes].map((fresh) => {
    const kept = spare.get(identity(fresh))?.shift();
    if (kept) morphNode(kept, fresh);
    return kept ?? fresh;
  });
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  arrange(parent, wanted);
}

/** Moving a node blurs it, so the one that holds the focus stays and the rest go round it. */
function arrange(parent, wanted) {
  let next = parent.firstChild;
  for (const node of wanted) {
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function morphNode(node, model) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return;
  }
  const isUsers = (name) => name === "open" && node.localName === "details";
  for (const { name } of [...node.attributes]) {
    if (!model.hasAttribute(name) && !isUsers(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) !== value && !isUsers(name)) node.setAttribute(name, value);
  }
  if (node.matches("input, textarea")) morphField(node, model);
  else if (!node.hasAttribute("data-part")) morphChildren(node, model);
}

function morphField(field, model) {
  if (field.hasAttribute("data-own")) return;
  if (field.matches("[type=checkbox], [type=radio]")) field.checked = model.hasAttribute("checked");
  else if (field !== document.activeElement && field.value !== model.value) field.value = model.value;
}
