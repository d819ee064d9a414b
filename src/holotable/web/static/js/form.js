// An action's form. The server draws it afresh from a draft whenever the user changes anything.
// A draft holds only what was chosen, so that the defaults of other controls can follow from it.

import { command } from "./commands.js";
import { read, readAll } from "./controls.js";
import { morph } from "./morph.js";
import { ask, on, toast } from "./requests.js";
import { searchAgain } from "./search.js";
import { inTab, onDevice } from "./storage.js";

const TYPING_PAUSE_MS = 150;

const dialog = document.getElementById("form");
const main = document.querySelector("main");
const here = `${location.pathname} ${document.getElementById("table").dataset.seat}`;

let draft = null;
let edition = 0;
let drawing = Promise.resolve();

const isSending = () => main.hasAttribute("aria-busy");
export const usesRealDice = () => onDevice.get("real dice") === true;

/** Open the form for a command, carrying on from a draft of it that was left unfinished. */
export function openForm(start, refusal = {}) {
  const name = `draft ${here} ${JSON.stringify(start)}`;
  return begin({ name, command: start, step: 0, ...onDevice.get(name), refusal, faces: [] });
}

/** Take an action without its form, which opens after all if the table needs more. */
export function takeAtOnce(start) {
  return oneAtATime(async () => {
    const reply = await command(usesRealDice() ? { ...start, dice: [] } : start);
    if (reply.count) await openForm(start, { ...reply, error: "" });
    else if (reply.breach) await openForm(start, reply);
    else if (reply.error) toast(reply.error);
  });
}

/** A tap made while the last is still on its way is that tap again. */
async function oneAtATime(send) {
  if (isSending()) return;
  main.setAttribute("aria-busy", "true");
  try {
    await send();
  } finally {
    main.removeAttribute("aria-busy");
  }
}

async function begin(fresh) {
  draft = fresh;
  await redraw();
  for (const list of dialog.querySelectorAll(".as-list")) {
    const chosen = list.querySelector(".option:has(:checked)");
    if (chosen) list.scrollTop = chosen.offsetTop - list.clientHeight / 3;
  }
  const hex = dialog.querySelector(".hex.picked") ?? dialog.querySelector(".token.up");
  hex?.scrollIntoView({ block: "nearest", inline: "center" });
}

/** Only the latest edition is ever shown, so a slow reply cannot undo a later tap. */
function redraw(delay = 0) {
  const mine = ++edition;
  const isLatest = () => mine === edition && draft;
  drawing = (async () => {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const reply = isLatest() && (await ask(`${location.pathname}/form`, draft));
    if (isLatest()) show(reply);
  })();
  dialog.setAttribute("aria-busy", "true");
  return drawing;
}

function show(reply) {
  dialog.removeAttribute("aria-busy");
  if (reply.error) {
    // Whatever the form was for has gone. Unless that is this seat's own doing, say so.
    if (!reply.lost || !dialog.open) close();
    if (!isSending()) toast(reply.error);
    return;
  }
  if (!dialog.open) {
    document.body.append(document.getElementById("toast"));
    dialog.replaceChildren();
  }
  morph(dialog, reply.form);
  searchAgain(dialog);
  draft.step = Number(dialog.querySelector("form").dataset.shown);
  if (!dialog.open) dialog.showModal();
  keep();
}

function keep() {
  inTab.set(`form ${here}`, draft);
  const { name, command, step } = draft;
  if (dialog.querySelector("[data-keeps]")) onDevice.set(name, { command, step });
}

function close() {
  draft = null;
  inTab.set(`form ${here}`, null);
  dialog.removeAttribute("aria-busy");
  dialog.close();
}

async function settled() {
  for (let awaited; awaited !== drawing; ) await (awaited = drawing);
}

function typedFaces() {
  const words = dialog.querySelector("[data-faces]")?.value.split(/[\s,]+/).filter(Boolean) ?? [];
  return words.map(Number);
}

async function submit(withFaces) {
  await settled();
  if (!draft) return;
  const sent = draft;
  const { action, on, revision } = sent.command;
  const dice = withFaces ? [...sent.faces, ...typedFaces()] : null;
  const override = dialog.querySelector("[data-override]")?.value.trim();
  const reply = dice?.every(Number.isInteger) === false
    ? { error: "Enter each face as a number, with spaces between." }
    : await command({ ...readAll(dialog), action, on, revision, dice, override });
  if (!reply.error) onDevice.set(sent.name, null);
  if (draft !== sent) return;
  if (!reply.error) return close();
  if (reply.count) Object.assign(sent, { faces: dice, refusal: { ...reply, error: "" } });
  else sent.refusal = { ...(dice && sent.refusal), ...reply };
  sent.refusal.breach ||= Boolean(override);
  if (reply.lost) toast(reply.error);
  else await redraw();
  dialog.querySelector("[data-override], [data-face], [data-faces]")?.focus();
}

on("submit", "form", (form, event) => {
  event.preventDefault();
  const asked = event.submitter?.value;
  const rolls = form.hasAttribute("data-rolls");
  oneAtATime(() => submit(asked === "faces" || (asked !== "random" && rolls && usesRealDice())));
}, dialog);

on("input", "[data-kind]", (field, event) => {
  if (event.target.matches("[data-search]")) return;
  draft.command = { ...draft.command, [field.dataset.name]: read(field) };
  Object.assign(draft, { refusal: {}, faces: [] });
  keep();
  redraw(event.inputType ? TYPING_PAUSE_MS : 0);
}, dialog);

on("click", "[data-step]", async (button, event) => {
  event.preventDefault(); // Next is the form's submit button, so that Enter presses it.
  Object.assign(draft, { step: Number(button.dataset.step), refusal: {} });
  await redraw();
  dialog.querySelector(".drawer-body").scrollTop = 0;
  dialog.querySelector("[aria-current=step]")?.scrollIntoView({ block: "nearest", inline: "center" });
}, dialog);

dialog.addEventListener("cancel", close);
on("click", "[data-close]", close, dialog);

// Odds and targets follow the table while the form is open.
document.addEventListener("news", ({ detail }) => detail.parts && dialog.open && !isSending() && redraw());

const interrupted = inTab.get(`form ${here}`);
if (interrupted) begin(interrupted);
