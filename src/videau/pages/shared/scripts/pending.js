/** Fills in the parts of a page that must wait for reviews. */
/** @import { BacklogView } from "videau/views" */
import { find, html, pause, post, say, write } from "./page.js";

/** @param {HTMLElement} part */
export async function fill(part) {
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

/** The page follows by itself only while the reader has not begun to use it. @param {HTMLProgressElement} bar */
async function follow(bar) {
  let inUse = false;
  for (const name of ["input", "drop"]) addEventListener(name, () => (inUse = true), true);
  while (bar.position < 1) {
    await pause(1500);
    /** @type {BacklogView | null} */
    const now = await post("/api/reviews/pending").catch(() => null);
    if (!now) continue;
    [bar.max, bar.value] = now.done < now.total ? [now.total, now.done] : [1, 1];
    write("#pending-count", now.text);
  }
  if (!inUse) return location.reload();
  const reload = find("#pending-over");
  reload.hidden = false;
  reload.onclick = () => location.reload();
  find("#pending").replaceChildren(reload);
}

for (const part of document.querySelectorAll("[data-part]")) fill(/** @type {HTMLElement} */ (part));
const bar = document.querySelector("#pending progress");
if (bar instanceof HTMLProgressElement) follow(bar);
