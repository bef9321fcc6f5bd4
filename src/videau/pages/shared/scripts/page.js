/** What the scripts of every page share. */

/** The path under which the app is published. A server's is empty. */
export const ROOT = document.documentElement.dataset.root ?? "";

/**
 * The element that the page's template is known to hold.
 * @template {Element} [T=HTMLElement] @param {string} selector @param {new () => T} [kind] @returns {NoInfer<T>}
 */
export function find(selector, kind = /** @type {any} */ (HTMLElement)) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${kind.name} at ${selector}`);
  return element;
}

/** @param {string} selector @param {string | number} text */
export function write(selector, text) {
  find(selector).textContent = `${text}`;
}

/** Buttons stay focusable while they wait, so that the keyboard keeps its place. @param {Element} button @param {unknown} enabled */
export function enable(button, enabled) {
  button.ariaDisabled = `${!enabled}`;
}

/** Data that the server wrote into the page. @param {string} id */
export function embedded(id) {
  return JSON.parse(find(`#${id}`, HTMLScriptElement).text);
}

/** @type {Record<string, string | Record<string, string>> | undefined} */
let words;
const plurals = new Intl.PluralRules(document.documentElement.lang);

/**
 * A sentence in the page's language. One that has a plural agrees with `values.count`.
 * @param {string} key @param {Record<string, unknown>} [values]
 */
export function say(key, values = {}) {
  const forms = (words ??= embedded("words"))[key];
  const sentence = typeof forms === "string" ? forms : (forms[plurals.select(Number(values.count))] ?? forms.other);
  return /** @type {string} */ (sentence).replace(/\{(\w+)\}/g, (_, name) => `${values[name]}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {object} properties @param {(Node | string)[]} children
 */
export function html(tag, properties, ...children) {
  const element = document.createElement(tag);
  Object.assign(element, properties);
  element.append(...children);
  return element;
}

/** @param {number} milliseconds */
export function pause(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The server's refusal, worded for the player, with the rule at stake if there is one. */
export class Refusal extends Error {
  /** @param {string} code @param {string} message @param {string | null} [rule] */
  constructor(code, message, rule = null) {
    super(message);
    this.code = code;
    this.rule = rule;
    /** Seconds after which the same request may succeed, where a limit refused it. */
    this.wait = 0;
  }
}

/** Posts a file as it is, and anything else as JSON. @param {string} url */
export async function post(url, body = {}) {
  const request =
    body instanceof Blob
      ? { body }
      : { body: JSON.stringify(body), headers: { "content-type": "application/json" } };
  const response = await fetch(url, { method: "POST", ...request }).catch(() => {
    throw new Refusal("offline", say("offline"));
  });
  if (response.status === 413 && !(body instanceof Blob)) throw new Refusal("invalid", say("tooMuch"));
  const answer = await response.json().catch(() => {
    // An answer that was cut short says nothing, least of all yes.
    throw response.ok ? new Refusal("offline", say("offline")) : new Refusal("failed", say("failed"));
  });
  if (response.ok) return answer;
  /** @type {Partial<import("videau/views").RefusalView>} */
  const { code = "failed", message = say("failed"), rule, wait } = answer;
  throw Object.assign(new Refusal(code, message, rule), { wait: wait ?? 0 });
}

const PATIENCE = 15_000; // milliseconds

/** Posts a light request that the page waits for. A line that has gone silent fails too. @param {string} url @param {object} body */
export function postPromptly(url, body) {
  const silence = pause(PATIENCE).then(() => Promise.reject(new Refusal("offline", say("offline"))));
  return Promise.race([post(url, body), silence]);
}

/** A page as it would be served now. Null if it cannot be had. */
export async function freshPage(address = location.href) {
  const text = await fetch(address)
    .then((answer) => (answer.ok ? answer.text() : null))
    .catch(() => null);
  return text === null ? null : new DOMParser().parseFromString(text, "text/html");
}
