/** Takes a spectator along to the rematch. */
/** @import { MatchView } from "videau/views" */
import { find } from "../shared/scripts/page.js";
import { Link } from "../shared/scripts/link.js";

/** @type {Link | undefined} */
let link;
/** The rematch that is being waited for. @type {string | null | undefined} */
let awaited;

/**
 * Whoever sees the rematch begin goes there. Whoever comes later is offered the way, since they
 * may have come, or come back, for this match.
 * @param {MatchView} view
 */
export function followRematch({ rematch }) {
  if (rematch === awaited) return;
  let follows = awaited !== undefined;
  awaited = rematch;
  link?.close();
  if (!rematch) return;
  const way = find("#watch-rematch", HTMLAnchorElement);
  link = new Link(`/api/matches/${rematch}`, {
    view({ version }) {
      if (!version) return void (follows = true);
      link?.close(); // A spectator has one place there, which the next page needs.
      way.href = `/matches/${rematch}`;
      way.hidden = false;
      if (follows) way.click();
    },
  });
}
