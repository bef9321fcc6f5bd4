/** Notes that have been typed and not saved. They stay in the browser while their history does. */
import { ROOT } from "./page.js";

const ANY = `videau.note${ROOT} `;
const BROUGHT = "videau.brought";
/** A page that could not tell who asks has none. */
const mark = document.documentElement.dataset.history;

export const PREFIX = `${ANY}${mark} `;

const kept = () => Object.keys(localStorage).filter((name) => name.startsWith(ANY));

/** @param {() => void} change */
function attempt(change) {
  try {
    change();
  } catch {
    // A browser that refuses storage has none.
  }
}

addEventListener("submit", ({ submitter }) =>
  attempt(() => {
    if (submitter?.hasAttribute("data-leaves-history")) for (const name of kept()) localStorage.removeItem(name);
  }),
);
addEventListener("formdata", (event) =>
  attempt(() => {
    const { target, formData } = /** @type {FormDataEvent} */ (event);
    const joins = target instanceof Element && target.hasAttribute("data-joins-history") && !formData.has("apart");
    if (joins) sessionStorage.setItem(BROUGHT, PREFIX);
  }),
);

// Those of another history go, as when this browser is signed out from elsewhere, unless it has just joined this one.
attempt(() => {
  if (!mark) return;
  const brought = sessionStorage.getItem(BROUGHT);
  sessionStorage.removeItem(BROUGHT);
  for (const name of kept().filter((each) => !each.startsWith(PREFIX))) {
    if (brought && name.startsWith(brought)) localStorage.setItem(PREFIX + name.slice(brought.length), localStorage[name]);
    localStorage.removeItem(name);
  }
});
