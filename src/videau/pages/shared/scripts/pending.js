/** Fills in the parts of a page that must wait for reviews. */
/** @import { PendingView } from "videau/views" */
import { html, pause, post, say } from "./page.js";

/** @param {HTMLElement} part */
async function fill(part) {
  const waiting = [...part.childNodes];
  const text = await fetch(`${part.dataset.part}`)
    .then((response) => (response.ok ? response.text() : null))
    .catch(() => undefined);
  if (typeof text === "string") return void (part.innerHTML = text);
  const onclick = () => {
    part.replaceChildren(...waiting);
    fill(part);
  };
  const again = html("button", { className: "button", onclick }, `${part.dataset.again}`);
  part.replaceChildren(html("p", { role: "alert" }, say(text === null ? "failed" : "offline")), again);
}

/** @param {HTMLProgressElement} bar */
async function follow(bar) {
  for (let pending = bar.max; pending; ) {
    await pause(1500);
    /** @type {PendingView} */
    const left = await post("/api/progress").catch(() => ({ pending }));
    pending = left.pending;
    bar.value = bar.max - pending;
  }
  location.reload();
}

for (const part of document.querySelectorAll("[data-part]")) fill(/** @type {HTMLElement} */ (part));
const bar = document.querySelector("#pending progress");
if (bar instanceof HTMLProgressElement) follow(bar);
