/** What the shell itself says, in a strip under the screen, and in which language. */

export const ROOT = new URL("..", import.meta.url);
export const element = (/** @type {string} */ id) => /** @type {any} */ (document.getElementById(id));
/** @type {{version: string, words: Record<string, Record<string, string>>, previews: Record<string, string>}} */
export const BUILT = JSON.parse(element("site").text);

const KEY = `videau.language ${ROOT.pathname}`;

export let language = navigator.languages.map((tag) => tag.slice(0, 2)).find((tag) => tag in BUILT.words) ?? "en";
try {
  language = localStorage.getItem(KEY) ?? language;
} catch {
  // A browser that refuses storage keeps its own language.
}

/** @param {string} chosen */
export function speak(chosen) {
  language = chosen;
  try {
    localStorage.setItem(KEY, chosen);
  } catch {
    // It then lasts as long as this page.
  }
}

/**
 * With no word, the strip goes. A `share` below 0 is progress that cannot be measured.
 * @param {string} [word] @param {{share?: number, cause?: string, button?: [string, () => void]}} [more]
 */
export function say(word, { share, cause = "", button } = {}) {
  const words = BUILT.words[language];
  const sentence = word ? words[word].replace("{cause}", () => cause) : "";
  element("strip").hidden = !word;
  element("strip").dataset.says = word ?? "";
  if (element("said").textContent !== sentence) element("said").textContent = sentence;
  element("bar").hidden = share === undefined;
  if (share === undefined || share < 0) element("bar").removeAttribute("value");
  else element("bar").value = share;
  Object.assign(element("act"), { hidden: !button, textContent: button && words[button[0]], onclick: button?.[1] });
}

/** @param {string} cause */
export const fail = (cause) => say("failed", { cause, button: ["again", () => location.reload()] });
