/** Notes that have been typed and not saved. They stay in the browser while their history does. */
import { ROOT } from "./page.js";

export const PREFIX = `videau.note${ROOT} `;

addEventListener("submit", ({ submitter }) => {
  if (!submitter?.hasAttribute("data-leaves-history")) return;
  try {
    for (const name of Object.keys(localStorage)) if (name.startsWith(PREFIX)) localStorage.removeItem(name);
  } catch {
    // A browser that refuses storage has none.
  }
});
