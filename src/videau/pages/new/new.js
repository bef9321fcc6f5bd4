/** The new-match form: choosing an opponent brings back what was last played against them. */
import { carry } from "../shared/scripts/carry.js";
import { embedded, find } from "../shared/scripts/page.js";

/** @type {import("videau/views").UsualSetups} */
const { setups } = embedded("setups");
const form = find("form.setup", HTMLFormElement);
/** The fields that the player has set, which stay as they are. @type {string[]} */
const chosen = [];
chosen.push(...(carry("chosen", () => chosen) ?? []));

function recall() {
  for (const [name, value] of Object.entries(setups[`${new FormData(form).get("opponent")}`])) {
    const field = form.elements.namedItem(name);
    if (!field || name === "opponent" || chosen.includes(name)) continue;
    Object.assign(field, typeof value === "boolean" ? { checked: value } : { value: `${value}` });
  }
  showVariant();
}

/** A variant that is chosen is never out of sight. */
function showVariant() {
  if (new FormData(form).has("nackgammon")) find("#variant", HTMLDetailsElement).open = true;
}

form.addEventListener("input", (event) => {
  const { name } = /** @type {HTMLInputElement} */ (event.target);
  chosen.push(name);
  if (name === "opponent") recall();
});
if (chosen.includes("opponent")) recall();
addEventListener("pageshow", showVariant);
