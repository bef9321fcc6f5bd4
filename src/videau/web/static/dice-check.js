/** Checks a revealed seed in the browser, without trusting the server. The rule is in docs/dice.md. */
import { say } from "./page.js";

/** @typedef {{secret: string, hash: string, rolls: number[][]}} Seed */

/** @param {CryptoKey} key @param {number} number */
async function roll(key, number) {
  const dice = [];
  let message = new TextEncoder().encode(`${number}`);
  while (dice.length < 2) {
    message = new Uint8Array(await crypto.subtle.sign("HMAC", key, message));
    dice.push(...message.filter((byte) => byte < 252).map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/** @param {Seed} seed */
async function holds({ secret, hash, rolls }) {
  const bytes = Uint8Array.from(secret.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  const algorithm = { name: "HMAC", hash: "SHA-256" };
  const key = await crypto.subtle.importKey("raw", bytes, algorithm, false, ["sign"]);
  const expected = await Promise.all(rolls.map((_, index) => roll(key, index + 1)));
  const hex = [...digest].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex === hash && expected.join() === rolls.join();
}

for (const section of document.querySelectorAll("section")) {
  const [button, output] = [section.querySelector("button"), section.querySelector("output")];
  if (!button || !output) continue;
  // Browsers keep their cryptography for loopback and HTTPS.
  button.hidden = !isSecureContext;
  button.addEventListener("click", async () => {
    const right = await holds(JSON.parse(`${section.dataset.seed}`));
    output.textContent = say(right ? "diceRight" : "diceWrong");
    output.classList.toggle("bad", !right);
  });
}
