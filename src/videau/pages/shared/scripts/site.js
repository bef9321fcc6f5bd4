/** Loaded by every page: the theme switch, the engine's progress, and forms sent only once. */
import "../board/element.js";
import "./carry.js";
import "./drafts.js";
import "./keys.js";
import { pause } from "./page.js";

const root = document.documentElement;

for (const button of document.querySelectorAll("[data-switch-theme]")) {
  button.addEventListener("click", () => {
    const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    root.dataset.theme = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
    document.cookie = `videau_theme=${root.dataset.theme}; path=/; max-age=31536000; samesite=lax`;
  });
}

/** @type {Set<EventTarget | null>} */
const sent = new Set();
addEventListener("pageshow", () => sent.clear());
addEventListener("submit", (event) => {
  const form = /** @type {HTMLFormElement} */ (event.target);
  const method = event.submitter?.getAttribute("formmethod") ?? form.method;
  if (method !== "post" || event.defaultPrevented) return;
  if (sent.has(form)) event.preventDefault();
  sent.add(form);
});

/** @param {HTMLElement} notice @param {HTMLProgressElement} bar */
async function followWarmUp(notice, bar) {
  for (;;) {
    /** @type {import("videau/views").WarmUp | null} */
    const engine = await fetch("/api/engine").then((answer) => answer.json()).catch(() => null);
    if (engine?.done) return notice.remove();
    if (engine) bar.value = engine.progress;
    await pause(500);
  }
}

const notice = document.getElementById("warm-up");
const bar = notice?.querySelector("progress");
if (notice && bar) followWarmUp(notice, bar);
