// The chat line. What is half typed outlives a reload, and stays until the table has taken it.

import { command } from "./commands.js";
import { toast } from "./requests.js";
import { onDevice } from "./storage.js";

const form = document.getElementById("chat");
const line = form.elements.text;
const name = `chat ${location.pathname} ${document.getElementById("table").dataset.seat}`;
const keep = () => onDevice.set(name, line.value || null);
const onTheWay = new Set();

line.value ||= onDevice.get(name) ?? "";
line.addEventListener("input", keep);

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = line.value;
  if (!text.trim() || onTheWay.has(text)) return;
  onTheWay.add(text);
  const reply = await command({ typed: text });
  onTheWay.delete(text);
  if (reply.error) return toast(reply.error);
  if (line.value.startsWith(text)) line.value = line.value.slice(text.length);
  keep();
  document.querySelector(".talk .scroll").scrollTop = 0;
});
