/** A link marked `data-deck` says that its deck is being made, which takes a while, or why it is not. */
import { html, say } from "./page.js";

/** @param {HTMLElement} link @param {HTMLElement} status */
async function download(link, status) {
  status.textContent = `${link.dataset.deck}`;
  const answer = await fetch(`${link.getAttribute("href")}`);
  const name = answer.headers.get("content-disposition")?.split("''")[1];
  if (!name) {
    const page = new DOMParser().parseFromString(await answer.text(), "text/html");
    return page.querySelector("main h1 + p")?.textContent ?? say("failed");
  }
  const href = URL.createObjectURL(await answer.blob());
  html("a", { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return `${link.dataset.done}`;
}

for (const link of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll("[data-deck]"))) {
  const status = html("span", { className: "quiet small", role: "status" });
  link.parentElement?.append(status);
  link.onclick = async (event) => {
    event.preventDefault();
    if (link.ariaDisabled === "true") return;
    link.ariaDisabled = "true";
    status.textContent = await download(link, status).catch(() => say("offline"));
    link.ariaDisabled = "false";
  };
}
