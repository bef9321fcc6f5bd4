/** Follows an import that runs on the server. It stops when no page does, so every page helps. */
import { html, pause, post, say } from "./page.js";

/** @import { TransferView } from "videau/views" */

const UNDER_WAY = "videau-importing";
const MISSES = 20;

/** Whether this browser has begun an import whose report it has not seen. */
export const importing = () => document.cookie.includes(`${UNDER_WAY}=1`);

/** @param {boolean} on */
export function noteImport(on) {
  document.cookie = `${UNDER_WAY}=1; path=/; samesite=lax${on ? "" : "; max-age=0"}`;
}

/**
 * Asks until the work has ended, or the server knows nothing of it. Where several processes serve,
 * only one does.
 * @template {TransferView} View @param {() => string} address @param {(progress: View) => void} show
 */
export async function follow(address, show) {
  for (let misses = 0; misses < MISSES; ) {
    /** @type {View | null} */
    const answer = await post(address()).catch(() => pause(500));
    if (!answer) {
      misses += 1;
      await pause(100);
      continue;
    }
    misses = 0;
    show(answer);
    if (answer.ended) return answer;
  }
  return null;
}

async function followFromAfar() {
  const link = html("a", { href: "/matches" });
  const notice = html("p", { className: "small" }, link);
  const ended = await follow(
    () => "/api/import/progress",
    ({ done, total, ended }) => {
      link.textContent = ended ? say("importEnded") : say("importing", { done, total });
      // A board has no room for it.
      if (!notice.isConnected) document.querySelector("main.sheet")?.prepend(notice);
    },
  );
  if (ended) return;
  notice.remove();
  noteImport(false);
}

if (importing() && !document.getElementById("files")) followFromAfar();
