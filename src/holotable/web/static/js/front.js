// The front page fills in a scanned invite, and leads back to a seat that this browser holds.

import { ask } from "./requests.js";
import { onDevice } from "./storage.js";

const { invite, name } = document.getElementById("join").elements;
const holdsSeat = async (path) => (await ask(`${path}/seated`)).seated;

async function readInvite() {
  if (!location.hash) return;
  invite.value = location.hash.slice(1);
  const table = await ask("/invite", { invite: invite.value });
  if (table.error) document.querySelector(".problems").textContent = table.error;
  else if (await holdsSeat(table.path)) location.replace(table.path);
  else {
    document.getElementById("heading").textContent = table.name;
    document.getElementById("invited-to").textContent = `You are invited to play ${table.game}`;
    document.getElementById("code").hidden = true;
    name.focus();
  }
}

async function offerReturn() {
  const last = onDevice.get("last table");
  if (!last || !(await holdsSeat(last.path))) return;
  const link = { href: last.path, textContent: `Back to ${last.name}`, hidden: false };
  Object.assign(document.getElementById("return"), link);
}

readInvite();
offerReturn();
window.addEventListener("hashchange", readInvite);
