/** Steps through a stored game. */
/** @import { ReplayFrame } from "videau/views" */
import { Board } from "../shared/board/element.js";
import { openDrawer } from "../shared/scripts/drawer.js";
import { showNotes } from "../shared/scripts/notes.js";
import { orient } from "../shared/scripts/options.js";
import { announce, entryParts, showPlayers, tell } from "../shared/scripts/panels.js";
import { embedded, enable, find, html } from "../shared/scripts/page.js";

/** @type {ReplayFrame[]} */
const frames = embedded("frames");
const board = find("videau-board", Board);
const [previous, next] = [find("#previous"), find("#next")];
const nextGame = /** @type {HTMLAnchorElement | null} */ (document.querySelector("[rel=next]"));
const [{ match }, { game }] = [find(".match").dataset, find("#frames-list").dataset];
const last = frames.length - 1;
let shown = 0;

const lines = frames.map(({ entry, players, said, flaws, action }, index) => {
  const parts = entry ? entryParts(entry, players) : [said];
  const flags = flaws.map((title) => html("span", { className: "flaw", title, role: "img", ariaLabel: title }, "!"));
  const line = html("button", { onclick: () => show(index) }, ...parts, ...flags);
  line.dataset.noted = `${action}`;
  return line;
});
find("#frames-list").append(...lines.map((line) => html("li", {}, line)));

/** @param {number} index */
function show(index) {
  shown = Math.max(0, Math.min(last, index));
  const { scene, players, entry, said, flaws, outcome, analysis, action } = frames[shown];
  board.show(scene, { duration: 350 });
  showPlayers(players, entry?.side ?? null);
  const remarks = [...flaws, outcome ?? ""].join(" ").trim();
  tell(remarks && said, remarks || said);
  announce(`${said} ${remarks}`);
  lines.forEach((line, at) => (line.ariaCurrent = `${at === shown}`));
  lines[shown].scrollIntoView({ block: "nearest" });
  enable(previous, shown > 0);
  enable(next, shown < last || nextGame);
  find("#analyse", HTMLAnchorElement).href = analysis;
  // Where the analysis board is not offered, nor is a saved position, which leads to it.
  if (!find("#analyse").hidden) showNotes({ link: analysis, match, game: Number(game), action });
  history.replaceState(null, "", `#${shown}`);
}

find("#notes-shown").tabIndex = 0; // It scrolls.
const glimpse = html("button", { id: "glimpse", onclick: readNotes });
find("#message").append(glimpse);
find("#notes").addEventListener("notes-drawn", () => {
  const first = find("#notes-shown").firstElementChild;
  glimpse.textContent = first && `✎ ${(first.querySelector(".note-text") ?? first.firstElementChild)?.textContent}`;
});

function readNotes() {
  openDrawer();
  find("#close-panel").focus();
}

find("#open-export").onclick = () => find("#export", HTMLDialogElement).showModal();
previous.onclick = () => show(shown - 1);
next.onclick = () => (shown === last && nextGame ? nextGame.click() : show(shown + 1));
addEventListener("keydown", (event) => {
  const target = { ArrowLeft: shown - 1, ArrowRight: shown + 1, Home: 0, End: last }[event.key];
  if (target === undefined || event.altKey || event.metaKey || document.querySelector("dialog[open]")) return;
  event.preventDefault();
  show(target);
});

orient(board);
const asked = Number(new URLSearchParams(location.search).get("action"));
const decision = frames.findIndex(({ action }) => action >= asked);
show(location.hash ? parseInt(location.hash.slice(1)) || 0 : decision < 0 ? last : decision);
