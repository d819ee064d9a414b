// <fight-forecast src="URL"> shows a forecast as it sharpens. The reply is lines of JSON, each
// {html, done} or {error}. Hanging up stops the work on the server.

import { morph } from "./morph.js";

const CUT_OFF = "The forecast was cut off. Check the connection, and run it again.";

async function* reports(url, signal) {
  const reply = await fetch(url, { signal });
  if (!reply.ok) return yield reply.json();
  const reader = reply.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const lines = (unfinished + read.value).split("\n");
    unfinished = lines.pop();
    yield* lines.map((line) => JSON.parse(line));
  }
}

class FightForecast extends HTMLElement {
  static observedAttributes = ["src"];
  #running;

  connectedCallback() {
    this.querySelector("button").onclick = () => (this.#running ? this.#cancel() : this.#run());
    this.closest("dialog")?.addEventListener("close", () => this.#cancel(), { once: true });
    this.#run();
  }

  disconnectedCallback() {
    this.#cancel();
  }

  attributeChangedCallback(_, before) {
    if (before !== null && this.isConnected) this.#run();
  }

  #cancel() {
    this.#running?.abort();
    this.#show(null, "Stopped early.");
  }

  async #run() {
    this.#running?.abort();
    const run = new AbortController();
    const [output, progress] = [this.querySelector(".forecasts"), this.querySelector("progress")];
    progress.value = 0;
    this.#show(run, "Fighting…");
    let status = "";
    try {
      for await (const { html, done, error } of reports(this.getAttribute("src"), run.signal)) {
        if (error) status = error;
        else progress.value = done;
        // After a refusal, only figures from this very run may stay on show.
        if (html || !progress.value) morph(output, html ?? "");
      }
    } catch {
      status = CUT_OFF;
    }
    if (!run.signal.aborted) this.#show(null, status);
  }

  #show(running, status) {
    this.#running = running;
    this.querySelector("progress").hidden = !running;
    this.querySelector("button").textContent = running ? "Cancel" : "Run again";
    this.querySelector("[role=status]").textContent = status;
  }
}

customElements.define("fight-forecast", FightForecast);
