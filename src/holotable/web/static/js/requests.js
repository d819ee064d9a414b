// Talking to the server. Every call gives an object, which has an `error` if things went wrong.

const UNREACHABLE = "The table cannot be reached. Check the connection, and try again.";
const PATIENCE_MS = 20_000;
const RETRIES_MS = [300, 1000, 2000];

/** GET without a body; POST a file as it is, and anything else as JSON. */
export async function ask(url, body) {
  const isFile = body instanceof Blob;
  const options = body && { method: "POST", body: isFile ? body : JSON.stringify(body) };
  try {
    const signal = isFile ? null : AbortSignal.timeout(PATIENCE_MS);
    return await (await fetch(url, { ...options, signal })).json();
  } catch {
    return { error: UNREACHABLE, lost: true };
  }
}

// Keys of commands whose fate is unknown, so that trying one again cannot make it count twice.
const unanswered = new Map();

/** Send a command to this page's table, exactly once however often it has to be tried. */
export async function command(body, path = "commands") {
  const same = JSON.stringify(body);
  const key = unanswered.get(same) ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  unanswered.set(same, key);
  const attempt = () => ask(`${location.pathname}/${path}`, { ...body, key });
  let reply = await attempt();
  for (const delay of RETRIES_MS) {
    if (!reply.lost) break;
    await new Promise((resolve) => setTimeout(resolve, delay));
    reply = await attempt();
  }
  if (!reply.lost) unanswered.delete(same);
  return reply;
}

let toastTimer;

export function toast(text) {
  const note = document.getElementById("toast");
  // An open dialog covers and silences everything outside it.
  ([...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body).append(note);
  note.textContent = text;
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => (note.textContent = ""), 4000 + 40 * text.length);
}

/** Listen for an event on whatever matches a selector, now or later. */
export function on(type, selector, handle, root = document) {
  root.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}
