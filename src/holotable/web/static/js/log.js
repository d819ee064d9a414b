// The log: new entries, struck-out ones and earlier pages, and what a screen reader hears of them.

import { parse } from "./morph.js";
import { ask, on, toast } from "./requests.js";
import { spotlight } from "./spotlight.js";

const MOST_ENTRIES = 300;

const log = document.getElementById("log");
const earlier = document.getElementById("earlier");
const announcer = document.getElementById("announcer");
const { seat } = document.getElementById("table").dataset;

const revisionOf = (entry) => Number(entry?.dataset.revision ?? 0);

export const lastRevision = () => revisionOf(log.lastElementChild);

export function announce(text) {
  announcer.appendChild(document.createElement("p")).textContent = text;
  if (announcer.children.length > 5) announcer.firstChild.remove();
}

/** Add entries at the end. After a `gap` they replace the rest, which is a tap away. */
export function append(html, gap) {
  const since = lastRevision();
  const entries = [...parse(html).children].filter((entry) => revisionOf(entry) > since);
  if (gap) log.replaceChildren();
  log.append(...entries);
  for (const entry of entries) {
    entry.dataset.undoes?.split(" ").forEach(strike);
    if (since) announce(spoken(entry));
  }
  const atTheEnd = log.closest(".scroll").scrollTop > -50;
  while (atTheEnd && log.children.length > MOST_ENTRIES) log.firstElementChild.remove();
  settle(since > 0);
}

function strike(revision) {
  const entry = log.querySelector(`[data-revision="${revision}"]`);
  entry?.classList.add("undone");
  entry?.querySelector(".corrections")?.remove();
}

function spoken(entry) {
  const lines = [...entry.querySelectorAll(".line:not(.step)")].map((line) => {
    const speaker = line.matches(".speech") ? entry.querySelector(".by")?.firstChild.data : "";
    const faces = [...line.querySelectorAll(".die")].map((die) => die.getAttribute("aria-label"));
    const verdict = line.querySelector(".verdict")?.textContent;
    const said = line.querySelector("p").textContent;
    return [speaker, said, faces.length && `Rolled ${faces.join(", ")}`, verdict];
  });
  return lines.flat().filter(Boolean).join(". ") || entry.querySelector(".line").textContent;
}

function settle(animated) {
  const entries = [...log.children].filter((entry) => !entry.matches(".undone"));
  if (earlier) earlier.hidden = revisionOf(log.firstElementChild) <= 1;
  // A player can take back only their own latest action.
  log.querySelector(".mine")?.classList.remove("mine");
  const own = entries.filter((entry) => entry.dataset.seat === seat);
  own.findLast((entry) => entry.querySelector(".corrections"))?.classList.add("mine");
  spotlight(entries, animated);
}

on("click", "#earlier", async () => {
  const before = revisionOf(log.firstElementChild);
  const reply = await ask(`${location.pathname}/log/${before}`);
  if (reply.error) return toast(reply.error);
  if (before !== revisionOf(log.firstElementChild)) return;
  log.prepend(parse(reply.log));
  settle(false);
});
