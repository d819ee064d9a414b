// Reads each kind of control. What is allowed, and what it adds up to, is the server's business.

import { on } from "./requests.js";

const checked = (field) => [...field.querySelectorAll(":checked")].map((box) => JSON.parse(box.value));
const ownWords = (field) => field.querySelector(".own-words")?.value.trim() ?? "";
const typed = (field) => field.querySelector("input, textarea").value;

const READERS = {
  toggle: (field) => field.querySelector("input").checked,
  choice: (field) => ownWords(field) || (checked(field)[0] ?? null),
  picks: (field) => [...checked(field), ...ownWords(field).split(",").filter((word) => word.trim())],
  number: (field) => (field.querySelector(".stepper") ? typed(field) : checked(field)[0]),
  text: typed,
  hexpick: (field) => typed(field) || null,
  points(field) {
    const rows = [...field.querySelectorAll("[data-row]")];
    const bought = (row) => Math.max(row.value - row.dataset.free, 0);
    return Object.fromEntries(rows.filter(bought).map((row) => [row.dataset.row, bought(row)]));
  },
};

export const read = (field) => READERS[field.dataset.kind](field);

export function readAll(form) {
  const fields = [...form.querySelectorAll("[data-kind]")];
  return Object.fromEntries(fields.map((field) => [field.dataset.name, read(field)]));
}

function enter(input, value) {
  input.value = value;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

on("click", "[data-by]", (button) => {
  const input = button.parentElement.querySelector("input");
  const wanted = Number(input.value) + Number(button.dataset.by);
  // A row of points may go past its top, so that the server can quote the rule.
  enter(input, Math.max(input.min, input.dataset.row ? wanted : Math.min(wanted, input.max)));
});

on("click", "[data-example]", (button) => {
  enter(button.closest("fieldset").querySelector("input, textarea"), button.textContent);
});

on("click", "[data-hex]", (hex) => enter(hex.closest("fieldset").querySelector("input"), hex.dataset.hex));

on("click", "[data-kind=choice] [type=radio]", (radio) => {
  const own = radio.closest("fieldset").querySelector(".own-words");
  if (own) own.value = "";
});

on("click", "[data-face]", (button) => {
  const faces = button.closest("fieldset").querySelector("[data-faces]");
  faces.value = `${faces.value} ${button.dataset.face}`.trim();
});
