/**
 * Carries a page's state across a switch of language, which loads the page again.
 *
 * The address as it now stands, its `#` included, and every field that the visitor has filled in
 * come along by themselves. For anything else, a page calls `carry`.
 */

import { ROOT } from "./page.js";

const KEY = "videau.carried";
const path = location.pathname.slice(ROOT.length);
const here = () => path + location.search;

/** @type {Record<string, unknown>} */
let arrived = {};
/** @type {Record<string, () => unknown>} */
const readers = {};

try {
  const kept = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
  sessionStorage.removeItem(KEY);
  if (kept.path === location.pathname) arrived = kept.states;
} catch {
  // A browser that refuses storage keeps the address alone.
}

/**
 * Returns what `read` gave on this page in the other language, if the visitor comes from there.
 * It goes through JSON, and should hold no words.
 * @template T @param {string} name @param {() => T} read @returns {T | undefined}
 */
export function carry(name, read) {
  readers[name] = read;
  return /** @type {T | undefined} */ (arrived[name]);
}

const FIELDS = "input:not([type=hidden], [type=file], [type=password], [readonly]), select, textarea";
const fields = () => /** @type {HTMLInputElement[]} */ ([...document.querySelectorAll(FIELDS)]);
const isTicked = (/** @type {HTMLInputElement} */ field) => ["radio", "checkbox"].includes(field.type);
const nameOf = (/** @type {HTMLInputElement} */ field) => `${field.id} ${field.name} ${isTicked(field) && field.value}`;

/** @type {Set<EventTarget | null>} */
const filledIn = new Set();
addEventListener("input", (event) => filledIn.add(event.target), true);

const values = carry("fields", () => {
  const own = fields().filter((field) => filledIn.has(field));
  return Object.fromEntries(own.map((field) => [nameOf(field), isTicked(field) ? field.checked : field.value]));
});
for (const field of fields()) {
  const value = values?.[nameOf(field)];
  if (value === undefined) continue;
  Object.assign(field, typeof value === "boolean" ? { checked: value } : { value });
  filledIn.add(field);
}

for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[hreflang]"))) {
  // The answer to a form cannot be loaded again, so its link leads elsewhere.
  if (new URLSearchParams(link.search).get("back")?.split("?")[0] !== decodeURI(path)) continue;
  link.addEventListener("click", () => {
    link.search = `${new URLSearchParams({ back: here() })}`;
    if (location.hash) link.hash = location.hash;
    const states = Object.fromEntries(Object.entries(readers).map(([name, read]) => [name, read()]));
    try {
      sessionStorage.setItem(KEY, JSON.stringify({ path: location.pathname, states }));
    } catch {
      // As above.
    }
  });
}
