/** Asks for a guest's recovery link, and shows it. */
import { find, post, write } from "../shared/scripts/page.js";
import { bindShare } from "../shared/scripts/share.js";

const button = find("#make-link", HTMLButtonElement);

button.addEventListener("click", async () => {
  button.disabled = true; // A second link would replace the first.
  try {
    /** @type {import("videau/views").SecretLinkView} */
    const link = await post("/api/account/link");
    find("#recovery").innerHTML = link.html;
  } catch (error) {
    write("#trouble", error instanceof Error ? error.message : `${error}`);
    button.disabled = false;
    return;
  }
  bindShare();
  find("#copy").focus();
  find("#sign-out").hidden = false;
});
