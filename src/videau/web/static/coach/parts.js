/** Fills in the parts of a page that must wait for reviews. */
import { pause, post, say } from "../page.js";

/** @param {HTMLElement} part */
async function fill(part) {
  const response = await fetch(`${part.dataset.part}`).catch(() => null);
  if (response?.ok) part.innerHTML = await response.text();
  else part.textContent = say(response ? "failed" : "offline");
}

/** @param {HTMLProgressElement} bar */
async function follow(bar) {
  for (let pending = bar.max; pending; ) {
    await pause(1500);
    ({ pending } = await post("/api/progress", {}).catch(() => ({ pending })));
    bar.value = bar.max - pending;
  }
  location.reload();
}

for (const part of document.querySelectorAll("[data-part]")) fill(/** @type {HTMLElement} */ (part));
const bar = document.querySelector("#pending progress");
if (bar instanceof HTMLProgressElement) follow(bar);
