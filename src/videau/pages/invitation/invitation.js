/** An invitation's page, which becomes the match once someone accepts. */
import { Link } from "../shared/scripts/link.js";
import { find } from "../shared/scripts/page.js";
import { bindShare } from "../shared/scripts/share.js";

const { match, revision } = find(".invitation").dataset;
let accepting = false;
// A reload would cancel the form on its way.
const reload = () => accepting || location.reload();

addEventListener("submit", () => (accepting = true));
if (document.querySelector(".share")) bindShare();
new Link(`/api/matches/${match}`, {
  view: (view) => view.revision > Number(revision) && reload(),
  ended: reload,
});
