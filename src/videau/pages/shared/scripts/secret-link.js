/** Moves the key of a private link from after its `#`, which no server is sent, into the form. */
import { find } from "./page.js";

const field = find("[name=key]", HTMLInputElement);

function takeKey() {
  if (location.hash.length < 2) return;
  for (const link of document.querySelectorAll("a[hreflang]")) {
    if (link instanceof HTMLAnchorElement) link.hash = location.hash;
  }
  field.value = location.hash.slice(1);
  find(".field").hidden = true;
  history.replaceState(null, "", location.pathname);
  if ("atOnce" in field.dataset) field.form?.requestSubmit();
}

addEventListener("hashchange", takeKey);
takeKey();
