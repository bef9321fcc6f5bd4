/** The notes on the position on show, in `templates/notes.html`. */
/** @import { GameNotes, NoteView, SpotNotes } from "videau/views" */
/** @import { Spot } from "./note-editor.js" */
import { draftOf, editNote } from "./note-editor.js";
import { Refusal, find, html, post } from "./page.js";

const section = find("#notes");
const [list, button, status] = ["#notes-shown", "#save-position", "#notes-status"].map((id) => find(id));

/** @type {Spot | null} */
let shown = null;
/** A game's notes come all at once, so that stepping through it asks for nothing. @type {Map<string, Promise<GameNotes>>} */
const games = new Map();

/** @param {Spot} spot @returns {Promise<SpotNotes>} */
async function lookUp({ link, match, game, action }) {
  if (!match || game === undefined || action === undefined) return post("/api/notes/at", { link });
  const url = `/api/matches/${match}/notes/${game}`;
  const asked = games.get(url) ?? post(url);
  games.set(url, asked);
  /** @type {GameNotes} */
  const { general, decisions } = await asked.catch((error) => {
    games.delete(url);
    throw error;
  });
  for (const line of document.querySelectorAll("[data-noted]")) {
    line.classList.toggle("noted", `${line.getAttribute("data-noted")}` in decisions);
  }
  const here = decisions[action] ?? { notes: [] };
  return { ...here, notes: [...here.notes, ...general] };
}

/** @param {NoteView} note */
function card(note) {
  const onclick = () => editNote({ link: note.link }, note);
  const label = draftOf(note) ? button.dataset.draft : section.dataset.edit;
  const edit = html("button", { type: "button", className: "button bare", onclick }, `${label}`);
  const tags = note.tags.map((tag) => html("a", { className: "tag", dir: "auto", href: `/notebook?${new URLSearchParams({ tag })}` }, tag));
  return html(
    "div",
    { className: "note" },
    html("p", { className: "heading" }, note.title, edit),
    html("p", { className: "note-text", dir: "auto" }, note.text || `${section.dataset.saved}`),
    html("p", { className: "tags" }, ...tags),
  );
}

/** @param {Spot} spot @param {SpotNotes} found */
function draw(spot, { notes }) {
  const hadFocus = section.contains(document.activeElement);
  const draft = draftOf({ link: spot.link });
  list.replaceChildren(...notes.map(card));
  button.textContent = `${draft ? button.dataset.draft : button.dataset.new}`;
  button.hidden = !draft && notes.some((note) => note.link);
  if (hadFocus) (button.hidden ? list.querySelector("button") : button)?.focus({ preventScroll: true });
}

async function refresh() {
  const spot = shown;
  if (!spot) return;
  try {
    const found = await lookUp(spot);
    if (spot === shown) draw(spot, found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (spot === shown) status.textContent = error.message;
  }
}

/** Shows what is kept about a position, and the button that saves it. Null hides both. @param {Spot | null} spot */
export function showNotes(spot) {
  if (JSON.stringify(spot) === JSON.stringify(shown)) return;
  shown = spot;
  section.hidden = !spot;
  status.textContent = "";
  if (spot) draw(spot, { notes: [] });
  refresh();
}

/** Opens the dialog at once, on the position's note if it has one. @param {Spot} spot */
export async function savePosition(spot) {
  /** @type {SpotNotes | null} */
  const found = await post("/api/notes/at", { link: spot.link }).catch(() => null);
  editNote(spot, draftOf(spot) ? undefined : found?.notes[0]);
}

button.onclick = () => shown && editNote(shown);
document.addEventListener("notes-closed", refresh);
document.addEventListener("notes-changed", () => {
  games.clear();
  refresh();
});
