// Redraws the page as its form is edited, and keeps the address fit to share.

import { morph } from "./morph.js";
import { on, toast } from "./requests.js";

const UNREACHABLE = "holotable cannot be reached. Check the connection, and try again.";
const PAUSE_MS = 120;

const live = document.getElementById("live");
let timer;
let asking = false;

function address() {
  const form = document.getElementById("question");
  return `${location.pathname}?${new URLSearchParams(new FormData(form))}`;
}

/** One question at a time. An answer that typing has overtaken is dropped, as it would undo that. */
async function refresh() {
  if (asking) return;
  asking = true;
  let asked, answer;
  do answer = await fetchPage((asked = address()));
  while (asked !== address());
  asking = false;
  live.removeAttribute("aria-busy");
  if (answer.error) return toast(answer.error);
  morph(live, answer.html);
  history.replaceState(null, "", asked);
}

async function fetchPage(url) {
  try {
    const reply = await fetch(url);
    if (!reply.ok) return await reply.json();
    const page = new DOMParser().parseFromString(await reply.text(), "text/html");
    return { html: page.getElementById("live").innerHTML };
  } catch {
    return { error: UNREACHABLE };
  }
}

const subject = document.querySelector(".subjects [aria-current]");
subject.parentElement.scrollLeft = subject.offsetLeft - innerWidth / 3;

on("input", "#question", () => {
  live.setAttribute("aria-busy", "true");
  clearTimeout(timer);
  timer = setTimeout(refresh, PAUSE_MS);
});

on("submit", "#question", (_, event) => {
  if (event.submitter?.name) return;
  event.preventDefault();
  refresh();
});
