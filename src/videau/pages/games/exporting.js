/** Shows how far an export has come. The browser downloads it, so other pages may be opened. */
import { find, html, say } from "../shared/scripts/page.js";
import { follow } from "../shared/scripts/transfers.js";

/** @import { ExportView } from "videau/views" */

const bar = find("#exporting", HTMLProgressElement);
const status = find("#exported");
let latest = "";

/** @param {string} ticket */
async function followExport(ticket) {
  bar.removeAttribute("value");
  bar.hidden = false;
  /** @type {ExportView | null} */
  const ended = await follow(
    () => `/api/export/progress?ticket=${ticket}`,
    ({ done, total }) => {
      Object.assign(bar, { max: Math.max(total, 1), value: done });
      bar.ariaValueText = say("exporting", { done, total });
    },
  );
  if (ticket !== latest) return;
  bar.hidden = true;
  if (!ended) return;
  status.replaceChildren(
    html("p", {}, ended.whole ? say("exported", { matches: ended.matches }) : say("exportLost")),
    ...ended.unreadable.map((id) => html("p", {}, html("a", { href: `/matches/${id}`, className: "bad" }, say("leftOut", { id })))),
  );
}

find("#export").addEventListener("click", (event) => {
  const link = /** @type {Element} */ (event.target).closest("a[href^='/export']");
  if (!(link instanceof HTMLAnchorElement)) return;
  const query = new URLSearchParams(link.search);
  query.set("ticket", (latest = `${Date.now()}`));
  link.href = `/export?${query}`;
  status.replaceChildren();
  followExport(latest);
});
