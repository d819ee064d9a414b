// What any page can ask for with an attribute:
//
//   <form data-post="URL">               sends its fields as JSON
//   <input type=file data-upload="URL">  sends the file
//   <button data-panel="URL">            fetches
//
// The reply is {go: URL}, {panel: HTML} or {error: text}. An error goes in the `.problems` of the
// form or the nearest `data-problems`, if there is one. `data-show="id"` opens a dialog.

import { ask, on, toast } from "./requests.js";
import "./search.js";
import { onDevice } from "./storage.js";

const panel = document.getElementById("panel");

function show(dialog) {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  dialog.showModal();
}

async function follow(source, request) {
  if (source.getAttribute("aria-busy")) return;
  source.setAttribute("aria-busy", "true");
  const reply = await request();
  source.removeAttribute("aria-busy");
  const problems = (source.closest("[data-problems]") ?? source).querySelector(".problems");
  problems?.replaceChildren();
  if (reply.go) location.assign(reply.go);
  else if (reply.panel) {
    document.body.append(document.getElementById("toast"));
    panel.innerHTML = reply.panel;
    show(panel);
  } else if (reply.error && problems) problems.textContent = reply.error;
  else if (reply.error) toast(reply.error);
}

on("submit", "[data-post]", (form, event) => {
  event.preventDefault();
  const fields = Object.fromEntries(new FormData(form, event.submitter));
  follow(form, () => ask(form.dataset.post, fields));
});

on("change", "[data-upload]", (input) => {
  const [file] = input.files;
  if (file) follow(input, () => ask(input.dataset.upload, file)).then(() => (input.value = ""));
});

on("click", "[data-panel]", (button) => follow(button, () => ask(button.dataset.panel)));
on("click", "[data-show]", (button) => show(document.getElementById(button.dataset.show)));
on("click", "[data-close]", (button) => button.closest("dialog").close());

// A press on the backdrop. A drag that merely ends there, as in selecting text, is not one.
let pressed;
document.addEventListener("pointerdown", (event) => (pressed = event.target));
on("click", "dialog", (dialog, event) => {
  if (event.target === dialog && pressed === dialog) dialog.querySelector("[data-close]").click();
});

on("click", "[data-theme-switch]", () => {
  const { dataset } = document.documentElement;
  dataset.theme = dataset.theme === "light" ? "dark" : "light";
  onDevice.set("theme", dataset.theme);
});

on("click", "[data-copy]", (button) => {
  button.previousElementSibling.select();
  // The clipboard API is missing on plain http, which is how a LAN serves this page.
  if (document.execCommand("copy")) toast("Copied.");
});

// A secret has no place in the address bar, which may be on show. Each door reads it first.
window.addEventListener("load", () => {
  if (location.hash && location.pathname === "/host") history.replaceState(null, "", "/host");
});
