/** The buttons beside a link that is to be handed on. */
import { find, say } from "./page.js";

export function bindShare() {
  const field = find("#link", HTMLInputElement);
  const [copy, share] = ["#copy", "#share"].map((id) => find(id, HTMLButtonElement));
  field.addEventListener("focus", () => field.select());
  copy.addEventListener("click", async () => {
    field.select();
    // Browsers keep the clipboard interface for loopback and HTTPS.
    const written = navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if ((await written) || document.execCommand("copy")) copy.textContent = say("copied");
  });
  share.hidden = !navigator.share;
  share.addEventListener("click", () => navigator.share({ url: field.value }).catch(() => {}));
}
