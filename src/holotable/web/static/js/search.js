// A `data-search` box narrows the `data-find` entries in its `data-finder` to those with its words.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function narrow(box) {
  const words = plain(box.value).split(/\s+/).filter(Boolean);
  const finder = box.closest("[data-finder]");
  for (const entry of finder.querySelectorAll("[data-find]")) {
    const heading = entry.closest("[data-find-group]")?.querySelector("summary, .eyebrow");
    const text = plain(`${heading?.textContent ?? ""} ${entry.textContent}`);
    entry.hidden = !words.every((word) => text.includes(word));
  }
  for (const group of finder.querySelectorAll("[data-find-group]")) {
    group.hidden = words.length > 0 && !group.querySelector("[data-find]:not([hidden])");
    if (words.length > 0 && group.localName === "details") group.open = true;
  }
}

/** New HTML comes with nothing hidden, so call this after a morph. */
export function searchAgain(root) {
  for (const box of root.querySelectorAll("[data-search]")) if (box.value) narrow(box);
}

document.addEventListener("input", ({ target }) => target.matches("[data-search]") && narrow(target));
document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-search]")) event.preventDefault();
});
