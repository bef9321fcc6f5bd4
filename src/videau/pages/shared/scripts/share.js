/** The buttons beside a link that is to be handed on. */
import { find, say } from "./page.js";

/** @param {HTMLInputElement} field @param {HTMLElement} button */
export function bindCopy(field, button) {
  field.addEventListener("focus", () => field.select());
  button.addEventListener("click", async () => {
    field.select();
    // Browsers keep the clipboard interface for loopback and HTTPS.
    const written = navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if ((await written) || document.execCommand("copy")) button.textContent = say("copied");
  });
}

export function bindShare() {
  const field = find("#link", HTMLInputElement);
  const [copy, share] = [find("#copy"), find("#share")];
  bindCopy(field, copy);
  share.hidden = !navigator.share;
  share.addEventListener("click", () => navigator.share({ url: field.value }).catch(() => {}));
}
