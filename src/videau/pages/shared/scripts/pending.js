/** Fills in the parts of a page that must wait for reviews. */
/** @import { BacklogView } from "videau/views" */
import { find, freshPage, html, pause, post, say, write } from "./page.js";

const RENEWAL = 4000; // milliseconds, at least, between two readings of the page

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

/** Each part marked `data-live` takes its latest content, and a link in it keeps the focus. */
async function renew() {
  const page = await freshPage();
  for (const fresh of page?.querySelectorAll("[data-live]") ?? []) {
    const part = document.getElementById(fresh.id);
    if (!part || part.isEqualNode(fresh)) continue;
    const focused = part.contains(document.activeElement) && document.activeElement?.getAttribute("href");
    part.replaceWith(fresh);
    [...fresh.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus({ preventScroll: true });
  }
  return page !== null;
}

let inUse = false;
for (const name of ["input", "drop"]) addEventListener(name, () => (inUse = true), true);

/**
 * Follows the reviews, if the page shows some under way. A page with no live part is loaded again
 * at the end, but only while the reader has not begun to use it.
 */
export async function followReviews() {
  const bar = document.querySelector("#pending progress");
  if (!(bar instanceof HTMLProgressElement)) return;
  const isLive = document.querySelector("[data-live]") !== null;
  let [shown, renewed] = [bar.value, 0];
  for (;;) {
    await pause(1500);
    /** @type {BacklogView | null} */
    const now = await post("/api/reviews/pending").catch(() => null);
    if (!bar.isConnected) return;
    if (!now) continue;
    const ended = now.done >= now.total;
    if (!ended) {
      [bar.max, bar.value] = [now.total, now.done];
      write("#pending-count", now.text);
    }
    if (isLive && (ended || now.done !== shown) && Date.now() - renewed > (ended ? 0 : RENEWAL)) {
      renewed = Date.now();
      if (!(await renew())) continue;
      shown = now.done;
    }
    if (ended) break;
  }
  if (isLive) return bar.closest("#pending")?.remove();
  if (!inUse) return location.reload();
  const reload = find("#pending-over");
  reload.hidden = false;
  reload.onclick = () => location.reload();
  find("#pending").replaceChildren(reload);
}

for (const part of document.querySelectorAll("[data-part]")) fill(/** @type {HTMLElement} */ (part));
followReviews();
