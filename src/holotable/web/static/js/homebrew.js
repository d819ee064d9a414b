// Adds and removes the rows of a content form. A blank row's inputs have * for its number.

import { on } from "./requests.js";

let added = 0;

on("click", "[data-add-row]", (button) => {
  const path = button.dataset.addRow;
  const blank = button.previousElementSibling;
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll(`${path}.*`, `${path}.new${++added}`));
  blank.previousElementSibling.querySelector(":is(input, select, textarea):not([type=hidden])").focus();
});

on("click", "[data-drop-row]", (button) => {
  const row = button.closest(".brew-row");
  const group = row.parentElement;
  row.remove();
  group.querySelector("summary").focus();
});

on("input", ".brew", (form) => form.querySelector(".problems").replaceChildren());
