// A seat's page: taps on sheets and in the log, and the tabs of a phone.

import "./chat.js";
import { command } from "./commands.js";
import { openForm, takeAtOnce, usesRealDice } from "./form.js";
import { openSheet } from "./live.js";
import { on, toast } from "./requests.js";
import { onDevice } from "./storage.js";

const main = document.querySelector("main");
const logTab = document.querySelector("[data-to=log]");

function turnTo(tab) {
  main.dataset.tab = tab;
  main.scrollTop = 0;
  for (const button of document.querySelectorAll("[data-to]")) {
    button.setAttribute("aria-current", button.dataset.to === tab);
  }
  if (tab === "log") logTab.classList.remove("unread");
}

on("click", "[data-to]", (button) => turnTo(button.dataset.to));
on("click", "#latest", () => turnTo("log"));

on("click", "[data-open]", (button) => {
  openSheet(button.dataset.open);
  turnTo("sheet");
});

on("click", "[data-tap]", (button, event) => {
  const { action, on, values, at_once: atOnce } = JSON.parse(button.dataset.tap);
  const start = { ...values, action, on: on || button.closest("[data-on]").dataset.on };
  if (!atOnce) openForm(start);
  // The second half of a double click would otherwise act again.
  else if (event.detail < 2) takeAtOnce(start);
});

on("click", "[data-correct]", async (button) => {
  const revision = Number(button.closest(".entry").dataset.revision);
  const start = { action: button.dataset.correct, revision };
  button.closest("details").open = false;
  if (start.action === "amend") return openForm(start);
  const reply = await command(start);
  if (reply.error) toast(reply.error);
});

const realDice = document.getElementById("real-dice");
realDice.checked = usesRealDice();
realDice.addEventListener("change", () => onDevice.set("real dice", realDice.checked));

let cards;

document.addEventListener("news", ({ detail }) => {
  const earlier = cards;
  cards = new Set(document.querySelectorAll("[data-part^='card ']"));
  if (!earlier || !detail.log) return;
  if (document.querySelector(".mine:last-child")) {
    // A card that this seat has just put on the table should not land out of sight.
    [...cards].find((card) => !earlier.has(card))?.scrollIntoView({ block: "nearest" });
  } else if (main.dataset.tab !== "log") logTab.classList.add("unread");
});

let shown;

// Another character's sheet opens at its top.
document.addEventListener("news", () => {
  const earlier = shown;
  shown = document.querySelector(".own > article");
  if (shown === earlier) return;
  document.querySelector(".own").scrollTop = 0;
  if (main.dataset.tab === "sheet") main.scrollTop = 0;
});

onDevice.set("last table", { path: location.pathname, name: document.querySelector("h1").textContent });
