/** The panel beside a large board, which on a small screen is a drawer that covers it. */
import { find, html } from "./page.js";

const page = find(".match");
const panel = find("#panel");
const opener = find("#open-panel");
const closer = find("#close-panel");
const message = find("#message");
const form = panel.querySelector("#typed-form");
/** The drawer hides the message, so what is typed there is answered there. Screen readers have heard it. */
const echo = html("p", { className: "echo", ariaHidden: "true" });
let typed = false;

const isOpen = () => page.classList.contains("drawer-open");

/** @param {boolean} open */
function setOpen(open) {
  const stranded = !open && isOpen() && panel.contains(document.activeElement);
  page.classList.toggle("drawer-open", open);
  if (stranded) opener.focus();
  opener.ariaExpanded = `${open}`;
  typed = false;
  echo.replaceChildren();
}

/** Brings the panel into view, if it is not. */
export function openDrawer() {
  if (!panel.getClientRects().length) setOpen(true);
}

export function closeDrawer() {
  setOpen(false);
}

opener.addEventListener("click", () => {
  setOpen(true);
  closer.focus();
});
closer.addEventListener("click", closeDrawer);
find("#beside-panel").addEventListener("click", closeDrawer);
addEventListener("keydown", ({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && closeDrawer());
page.addEventListener("focusin", ({ target }) => isOpen() && !panel.contains(/** @type {Node} */ (target)) && closeDrawer());

form?.prepend(echo);
form?.addEventListener("submit", () => (typed = isOpen()), true);
new MutationObserver(() => {
  if (!typed) return;
  echo.replaceChildren(...find("#prompt").cloneNode(true).childNodes);
  for (const link of echo.querySelectorAll("a")) link.tabIndex = -1;
  echo.classList.toggle("refusal", message.classList.contains("refusal"));
  form?.scrollIntoView({ block: "nearest" });
}).observe(message, { childList: true, subtree: true });
