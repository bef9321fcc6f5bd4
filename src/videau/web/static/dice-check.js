/** Checks a revealed seed in the browser, without trusting the server. The rule is in docs/dice.md. */
import { keptShares } from "./dice-parts.js";
import { say } from "./page.js";
import { fromHex, hmac, sha256, toHex } from "./sha256.js";

/** @typedef {{game: number, secret: string, hash: string, parts: string[], rolls: number[][]}} Seed */

/** @param {number[]} key @param {number} number */
function roll(key, number) {
  const dice = [];
  let message = [...new TextEncoder().encode(`${number}`)];
  while (dice.length < 2) {
    message = hmac(key, message);
    dice.push(...message.filter((byte) => byte < 252).map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/** Whether the seed holds, and a sentence that says so. @param {string} match @param {Seed} seed */
function verdict(match, { game, secret, hash, parts, rolls }) {
  const key = parts.length ? sha256(fromHex([secret, ...parts].join(""))) : fromHex(secret);
  const expected = rolls.map((_, index) => roll(key, index + 1));
  if (toHex(sha256(fromHex(secret))) !== hash || expected.join() !== rolls.join()) {
    return { right: false, text: say("diceWrong") };
  }
  const own = rolls.length ? keptShares(match, game) : [];
  if (!own.length) return { right: true, text: say("diceRight") };
  const right = own.every((share) => share.hash === hash) && own.some((share) => parts.includes(share.part));
  return { right, text: say(right ? "diceOurs" : "diceNotOurs") };
}

for (const section of document.querySelectorAll("section")) {
  const [button, output] = [section.querySelector("button"), section.querySelector("output")];
  if (!button || !output) continue;
  button.addEventListener("click", () => {
    const { right, text } = verdict(`${section.dataset.match}`, JSON.parse(`${section.dataset.seed}`));
    output.textContent = text;
    output.classList.toggle("bad", !right);
  });
}
