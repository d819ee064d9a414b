// Commands go over the page's socket. Each has a key, so however often it is sent it counts once.

import { send } from "./live.js";
import { UNREACHABLE } from "./requests.js";

const PATIENCE_MS = 12_000;

const waiting = new Map();
// The keys of commands whose fate is unknown, for when the user tries the same thing again.
const unanswered = new Map();

/** Gives the table's reply, which has an `error` if it refused or could not be reached. */
export async function command(body) {
  const same = JSON.stringify(body);
  const key = unanswered.get(same) ?? crypto.getRandomValues(new Uint32Array(3)).join("-");
  const message = { ...body, key };
  unanswered.set(same, key);
  const reply = await new Promise((resolve) => {
    waiting.set(key, { message, resolve });
    setTimeout(resolve, PATIENCE_MS, { error: UNREACHABLE, lost: true });
    send(message);
  });
  waiting.delete(key);
  if (!reply.lost) unanswered.delete(same);
  return reply;
}

document.addEventListener("news", ({ detail }) => waiting.get(detail.key)?.resolve(detail));
document.addEventListener("connected", () => waiting.forEach(({ message }) => send(message)));
