// Talking to the server. Every call gives an object, which has an `error` if things went wrong.

export const UNREACHABLE = "The table cannot be reached. Check the connection, and try again.";
const PATIENCE_MS = 20_000;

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
