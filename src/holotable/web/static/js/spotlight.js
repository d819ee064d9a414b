// The spotlight repeats the gist of the log's latest roll, where nobody has to look for it.

const NOTABLE = ".line.rolled, .line.event:not(.plain), .heading ~ .event";

const latest = document.getElementById("latest");

/** The line that matters most, and then what came of it. */
function gist(entry) {
  const lines = [...entry.querySelectorAll(".line")];
  const last = (selector) => lines.findLast((line) => line.matches(selector));
  // Dice under a heading, such as everyone's initiative, are not the news: the heading is.
  const roll = last(".event:has(.die)") ?? last(".step.rolled:not(.heading ~ *)");
  const lead = roll ?? lines.find((line) => line.matches(".event, .heading")) ?? last(".rolled");
  const later = lines.slice(lines.indexOf(lead) + 1);
  const events = later.filter((line) => line.matches(".event")).slice(0, 2);
  const steps = later.filter((line) => roll && line.matches(".step:not(.rolled)"));
  // What explains a failure is its sum, which comes first; a success, its effect, which comes last.
  const step = lead.matches(".bad") ? steps.slice(0, 1) : steps.slice(-1);
  return [lead, ...(events.length ? events : step)];
}

export function spotlight(entries, animated) {
  const latestWith = (selector) => entries.findLast((each) => each.querySelector(selector));
  let entry = latestWith(NOTABLE);
  // A roll outlasts the round that it was made in, but an old heading does not.
  if (entry && gist(entry)[0].matches(".heading")) entry = latestWith(".heading");
  if (entry?.dataset.revision === latest.firstElementChild?.dataset.revision) return;
  if (!entry) return latest.replaceChildren();
  const [lead, ...rest] = gist(entry).map((line) => line.cloneNode(true));
  lead.classList.replace("step", "event");
  const shown = document.createElement("div");
  shown.className = "spotlight";
  shown.dataset.revision = entry.dataset.revision;
  shown.append(entry.querySelector(".by")?.cloneNode(true) ?? "", lead, ...rest);
  latest.replaceChildren(shown);
  while (rest.length && latest.scrollHeight > latest.clientHeight) rest.pop().remove();
  shown.classList.toggle("landing", animated);
}
