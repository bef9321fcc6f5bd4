/** Checks a revealed seed in the browser, without trusting the server. The rule is in docs/dice.md. */
/** @import { DiceProofView } from "videau/views" */
import { keptContributions } from "../shared/scripts/contributions.js";
import { find, say } from "../shared/scripts/page.js";
// Browsers withhold their own SHA-256 from plain HTTP, as on a home network.
import { sha256 } from "./vendor/js-sha256.js";

const button = document.querySelector("#check");
const eachSeed = button?.getAttribute("data-each") ?? "";
const restored = document.querySelector(".restored") !== null;

/** @param {string | null} hex */
const fromHex = (hex) => (hex?.match(/../g) ?? []).map((pair) => parseInt(pair, 16));

/** @param {number[]} key @param {number} number */
function roll(key, number) {
  const dice = [];
  let message = [...new TextEncoder().encode(`${number}`)];
  while (dice.length < 2) {
    message = sha256.hmac.array(key, message);
    dice.push(...message.filter((byte) => byte < 252).map((byte) => (byte % 6) + 1));
  }
  return dice.slice(0, 2);
}

/** Whether the seeds hold, and a sentence that says so. @param {string} match @param {DiceProofView} game */
function verdict(match, { game, seeds, contributions, rolls }) {
  const given = rolls.every((dice, index) => {
    const seed = seeds.findLast(({ firstRoll }) => firstRoll <= index + 1);
    if (!seed) return true; // The page says that these rolls came without their seed.
    const joint = contributions.length && !seed.fresh;
    const key = joint ? sha256.array(fromHex([seed.secret, ...contributions].join(""))) : fromHex(seed.secret);
    return roll(key, index + 1).join() === dice.join();
  });
  if (!given || seeds.some(({ secret, hash }) => sha256.hex(fromHex(secret)) !== hash)) {
    return { right: false, text: say("diceWrong") };
  }
  if (seeds.some(({ fresh }) => fresh)) return { right: true, text: eachSeed };
  const [{ hash }] = seeds;
  // In a restored match, this browser may also have added to games that were lost since.
  const kept = rolls.length ? keptContributions(match, game).filter((each) => !restored || each.hash === hash) : [];
  if (!kept.length) return { right: true, text: say("diceRight") };
  const right = kept.every((each) => each.hash === hash) && kept.some((each) => contributions.includes(each.part));
  return { right, text: say(right ? "diceOurs" : "diceNotOurs") };
}

/** @param {Element} place @param {{right: boolean, text: string}} verdict */
function show(place, { right, text }) {
  place.textContent = text;
  place.classList.toggle("bad", !right);
  place.removeAttribute("hidden");
}

button?.addEventListener("click", () => {
  /** @type {ReturnType<typeof verdict>[]} */
  const verdicts = [];
  for (const section of document.querySelectorAll("section")) {
    const [game, place] = [JSON.parse(section.dataset.game ?? "{}"), section.querySelector(".outcome")];
    if (!game.revealed || !place) continue;
    const found = verdict(`${section.dataset.match}`, game);
    show(place, found);
    verdicts.push(found);
  }
  const alike = verdicts.every(({ text }) => text === verdicts[0].text);
  const overall = alike ? verdicts[0] : { right: true, text: eachSeed };
  show(find("#checked"), verdicts.find(({ right }) => !right) ?? overall);
});
