/** Asks for a guest's recovery link, and shows it. */
import { find, post } from "../shared/scripts/page.js";
import { bindShare } from "../shared/scripts/share.js";

const button = find("#make-link", HTMLButtonElement);

button.addEventListener("click", async () => {
  button.disabled = true; // A second link would replace the first.
  try {
    /** @type {import("videau/views").SecretLinkView} */
    const link = await post("/api/account/link", {});
    find("#recovery", HTMLElement).innerHTML = link.html;
  } catch (error) {
    find("#trouble", HTMLElement).textContent = error instanceof Error ? error.message : `${error}`;
    button.disabled = false;
    return;
  }
  bindShare();
  find("#copy", HTMLButtonElement).focus();
  find("#sign-out", HTMLElement).hidden = false;
});
