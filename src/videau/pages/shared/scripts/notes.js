/** The notes on the position on show, in `templates/notes.html`. */
/** @import { FileRolloutView, GameNotes, NoteView, SpotNotes } from "videau/views" */
/** @import { Spot } from "./note-editor.js" */
import { addToDraft, draftOf, editNote } from "./note-editor.js";
import { Refusal, find, html, post } from "./page.js";

/** @type {SpotNotes} */
const NOTHING = { notes: [], rollouts: [] };

const section = find("#notes");
const [list, button, status] = ["#notes-shown", "#save-position", "#notes-status"].map((id) => find(id));

/** @type {Spot | null} */
let shown = null;
/** Only the answer to the latest counts. */
let requests = 0;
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
  const here = decisions[action] ?? NOTHING;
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

/** @param {FileRolloutView} rollout */
function table({ title, rows, method }) {
  const lines = rows.flatMap(({ name, equity, details }) => [
    html("dt", {}, name),
    html("dd", {}, equity),
    html("dd", { className: "details" }, details),
  ]);
  return html("div", { className: "note" }, html("p", { className: "heading" }, title), html("dl", {}, ...lines), html("small", {}, method));
}

/** The section tells of it with the event "notes-drawn". @param {Spot} spot @param {SpotNotes} found */
function draw(spot, { notes, rollouts }) {
  const hadFocus = list.contains(document.activeElement) || document.activeElement === button;
  const draft = draftOf({ link: spot.link });
  list.replaceChildren(...notes.filter((note) => note.link).map(card), ...rollouts.map(table), ...notes.filter((note) => !note.link).map(card));
  button.textContent = `${draft ? button.dataset.draft : button.dataset.new}`;
  button.hidden = !draft && notes.some((note) => note.own);
  if (hadFocus) (button.hidden ? list.querySelector("button") : button)?.focus({ preventScroll: true });
  section.dispatchEvent(new Event("notes-drawn"));
}

async function refresh() {
  const [spot, asked] = [shown, ++requests];
  if (!spot) return;
  try {
    const found = await lookUp(spot);
    if (asked === requests) draw(spot, found);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (asked === requests) status.textContent = error.message;
  }
}

/** Shows what is kept about a position, and the button that saves it. Null hides both. @param {Spot | null} spot */
export function showNotes(spot) {
  if (JSON.stringify(spot) === JSON.stringify(shown)) return;
  shown = spot;
  section.hidden = !spot;
  status.textContent = "";
  if (spot) draw(spot, NOTHING);
  refresh();
}

/** Opens the dialog at once, on the position's note if it has one. @param {Spot} spot */
export async function savePosition(spot) {
  /** @type {SpotNotes | null} */
  const found = await post("/api/notes/at", { link: spot.link }).catch(() => null);
  editNote(spot, draftOf(spot) ? undefined : found?.notes.find((note) => note.own));
}

/** Keeps what was pasted around the ID of the position on show as a note. @param {string} text */
export async function keepPasted(text) {
  const spot = shown;
  try {
    if (await post("/api/notes/pasted", { text })) status.textContent = `${section.dataset.pasted}`;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (spot) addToDraft(spot, text);
    status.textContent = error.message;
  }
  await refresh();
}

button.onclick = () => shown && editNote(shown);
document.addEventListener("notes-closed", refresh);
document.addEventListener("notes-changed", () => {
  games.clear();
  status.textContent = "";
  refresh();
});
