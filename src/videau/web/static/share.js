/** A link to hand on: copying it, sharing it, and for an invitation, waiting for its answer. */
import { Link } from "./match/link.js";
import { say } from "./page.js";

const field = document.querySelector("#link");
if (field instanceof HTMLInputElement) {
  const [copy, share] = ["#copy", "#share"].map((id) => document.querySelector(id));
  field.addEventListener("focus", () => field.select());
  copy?.addEventListener("click", async () => {
    field.select();
    // Browsers keep the clipboard interface for loopback and HTTPS.
    const written = navigator.clipboard?.writeText(field.value).then(() => true, () => false);
    if ((await written) || document.execCommand("copy")) copy.textContent = say("copied");
  });
  share?.toggleAttribute("hidden", !navigator.share);
  share?.addEventListener("click", () => navigator.share({ url: field.value }).catch(() => {}));
}

const invitation = document.querySelector("[data-revision]");
if (invitation instanceof HTMLElement) {
  const { match, revision } = invitation.dataset;
  // A reload would cancel the form on its way.
  let accepting = false;
  addEventListener("submit", () => (accepting = true));
  const reload = () => accepting || location.reload();
  new Link(`/api/matches/${match}`, {
    view: (view) => view.revision > Number(revision) && reload(),
    ended: reload,
  });
}
