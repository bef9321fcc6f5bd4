/** The notebook: its cards are drawn by the server, and drawn again after each change. */
/** @import { NoteView } from "videau/views" */
import { askToRemove, drafts, editNote, resumeDraft } from "../shared/scripts/note-editor.js";
import { orient } from "../shared/scripts/options.js";
import { find, freshPage, html } from "../shared/scripts/page.js";

const notebook = find("#notebook");
const unsaved = find("#drafts");
/** The button to come back to. */
let edited = "";

function showDrafts() {
  const lines = drafts().map((draft) => {
    const finish = html("button", { className: "button", onclick: () => resumeDraft(draft) }, `${unsaved.dataset.finish}`);
    return html("li", {}, html("span", { dir: "auto" }, draft.text || draft.tags), finish);
  });
  find("#drafts ul").replaceChildren(...lines);
  unsaved.hidden = !lines.length;
}

function orientBoards() {
  notebook.querySelectorAll("videau-board").forEach(orient);
}

notebook.addEventListener("click", ({ target }) => {
  const button = target instanceof Element && target.closest("[data-note]");
  if (!button) return;
  /** @type {NoteView} */
  const note = JSON.parse(`${button.getAttribute("data-note")}`);
  edited = `edit-${note.id}`;
  editNote({ link: note.link }, note);
  if (button.hasAttribute("data-remove")) askToRemove();
});

document.addEventListener("notes-closed", showDrafts);
document.addEventListener("notes-changed", async () => {
  showDrafts();
  const fresh = (await freshPage())?.getElementById("notebook");
  if (!fresh) return location.reload();
  notebook.replaceChildren(...fresh.children);
  orientBoards();
  const back = document.getElementById(edited);
  (back ?? find("h1")).focus({ preventScroll: !back });
});

showDrafts();
orientBoards();
