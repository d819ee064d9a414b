// Keeps a table's page up to date: each `data-part` holds whatever the server last sent for it.

import { announce, append, lastRevision } from "./log.js";
import { morph } from "./morph.js";
import { toast } from "./requests.js";
import { searchAgain } from "./search.js";
import { connect } from "./socket.js";

const parts = new Map();
const painted = new WeakMap();
const offline = document.getElementById("offline");
let opened = "";
let urgent = "";
let up = null;

/** Parts hold other parts, which are painted as they are found. */
function paint(root) {
  for (const element of root.querySelectorAll("[data-part]")) {
    const html = parts.get(element.dataset.part);
    if (html === undefined || html === painted.get(element)) continue;
    painted.set(element, html);
    morph(element, html);
    paint(element);
  }
}

function callForAttention() {
  const prompt = document.querySelector(".prompt.urgent p")?.textContent ?? "";
  if (prompt && prompt !== urgent) {
    // A dialog hides the prompt, unless it is about to close because its own action raised it.
    const covered = document.querySelector("dialog[open]") && !document.querySelector("main[aria-busy]");
    (covered ? toast : announce)(prompt);
  }
  urgent = prompt;
  document.title = `${prompt && "● "}${document.querySelector("h1").textContent} · holotable`;
}

/** Nobody scrolls a TV, and in a big fight whoever is up may be far down the roster. */
function followTheTurn() {
  const [crew, figure] = [".crew", ".figure.up"].map((selector) => document.querySelector(selector));
  if (figure !== up && crew.scrollHeight > crew.clientHeight) figure?.scrollIntoView({ block: "nearest" });
  up = figure;
}

export const send = connect({
  greeting: () => ({ since: lastRevision(), open: opened }),
  connected(isConnected) {
    if (document.body.dataset.connected === String(isConnected)) return;
    document.body.dataset.connected = isConnected;
    offline.textContent = isConnected ? "" : "Offline. Reconnecting…";
    if (isConnected) document.dispatchEvent(new Event("connected"));
  },
  heard(news) {
    if (news.error && !news.key) toast(news.error);
    opened = news.opened ?? opened;
    if (news.log) append(news.log, news.gap);
    if (news.parts) {
      for (const [name, html] of Object.entries(news.parts)) parts.set(name, html);
      paint(document);
      searchAgain(document);
      callForAttention();
      followTheTurn();
    }
    document.dispatchEvent(new CustomEvent("news", { detail: news }));
  },
});

/** Ask for a character's sheet; with "", for whichever this seat would see anyway. */
export function openSheet(id) {
  opened = id;
  send({ open: id });
}
