/** The dialog in which a note is typed. What is typed stays in the browser until it is saved. */
/** @import { NoteView } from "videau/views" */
import { PREFIX } from "./drafts.js";
import { Refusal, enable, find, html, post } from "./page.js";

/**
 * A position, by its link to the analysis board, and where it arose.
 * @typedef {{link: string | null, match?: string, game?: number, action?: number}} Spot
 * @typedef {Spot & {id?: string, version?: string, text: string, tags: string}} Draft
 */

const SAVE = "/api/notes/save";
const TAGS_OFFERED = 12;

const dialog = find("#note-editor", HTMLDialogElement);
const text = find("#note-text", HTMLTextAreaElement);
const tags = find("#note-tags", HTMLInputElement);
const [known, status] = [find("#note-known-tags"), find("#note-status")];
const [save, discard, remove] = ["save", "discard", "remove"].map((name) => find(`#note-${name}`));

/** For a browser that refuses storage. @type {Map<string, Draft>} */
const unstored = new Map();
/** The note as it was when the dialog opened. @type {Draft} */
let opened = { link: null, text: "", tags: "" };
/** @type {string[]} */
let ownTags = [];
let busy = false;

// Its place in the page may be hidden, or inside another dialog.
document.body.append(dialog);

const nameOf = (/** @type {Spot & {id?: string}} */ { id, link }) => `${PREFIX}${id ?? link}`;

/** What has been typed in this browser and not saved. @returns {Draft[]} */
export function drafts() {
  const found = new Map();
  try {
    for (const name of Object.keys(localStorage)) {
      if (name.startsWith(PREFIX)) found.set(name, JSON.parse(localStorage[name]));
    }
  } catch {
    // Those of this page remain.
  }
  return [...new Map([...found, ...unstored]).values()];
}

/** @param {Spot & {id?: string}} subject */
export const draftOf = (subject) => drafts().find((draft) => nameOf(draft) === nameOf(subject));

/** @param {Draft} subject @param {Draft | null} draft */
function keep(subject, draft) {
  const name = nameOf(subject);
  unstored.delete(name);
  try {
    if (draft) localStorage.setItem(name, JSON.stringify(draft));
    else localStorage.removeItem(name);
  } catch {
    if (draft) unstored.set(name, draft);
  }
}

const typed = () => ({ ...opened, text: text.value, tags: tags.value });
const typedTags = () => tags.value.split(",").map((tag) => tag.trim()).filter(Boolean);

/** @param {string} message */
function tell(message, refused = false) {
  status.textContent = message;
  status.classList.toggle("refused", refused);
}

function changed() {
  const isChanged = text.value !== opened.text || tags.value !== opened.tags;
  keep(opened, isChanged ? typed() : null);
  discard.hidden = !isChanged;
  remove.hidden = isChanged || !opened.id;
  remove.textContent = `${remove.dataset.label}`;
  remove.classList.remove("asking");
  showTags();
}

function showTags() {
  const chosen = typedTags();
  const focused = known.contains(document.activeElement) ? document.activeElement?.textContent : null;
  const last = tags.value.split(",").pop()?.trim().toLowerCase() ?? "";
  const completions = ownTags.filter((tag) => last && tag.toLowerCase().startsWith(last) && !chosen.includes(tag));
  const isUnfinished = !ownTags.includes(chosen.at(-1) ?? "");
  const offered = [...new Set([...(isUnfinished ? completions : []), ...ownTags])].slice(0, TAGS_OFFERED);
  const buttons = offered.map((tag) => {
    const isChosen = chosen.includes(tag);
    const onclick = () => {
      const others = isUnfinished && completions.includes(tag) ? chosen.slice(0, -1) : chosen;
      tags.value = (isChosen ? chosen.filter((each) => each !== tag) : [...others, tag]).join(", ");
      changed();
    };
    return html("button", { type: "button", className: "tag", dir: "auto", ariaPressed: `${isChosen}`, onclick }, tag);
  });
  known.replaceChildren(...buttons);
  buttons.find((button) => button.textContent === focused)?.focus();
}

/** The dialog stays open, with the reason, unless the server agrees. @param {string} url @param {Draft} sent */
async function send(url, sent) {
  if (busy) return;
  enable(save, !(busy = true));
  text.readOnly = tags.readOnly = true;
  try {
    await post(url, sent);
    keep(sent, null);
    if (nameOf(sent) === nameOf(opened)) dialog.close();
    document.dispatchEvent(new CustomEvent("notes-changed", { detail: { saved: url === SAVE } }));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    tell(`${error.message} ${draftOf(sent) ? dialog.dataset.draft : ""}`, true);
  } finally {
    enable(save, !(busy = false));
    text.readOnly = tags.readOnly = false;
  }
}

/**
 * Opens the dialog on a note, or on a new one.
 * The document then hears "notes-changed" if it is `saved` or removed, and "notes-closed".
 * @param {Spot} spot @param {Pick<NoteView, "id" | "version" | "text" | "tags">} [note]
 */
export function editNote(spot, note) {
  opened = { ...spot, id: note?.id, version: note?.version, text: note?.text ?? "", tags: note?.tags.join(", ") ?? "" };
  const draft = draftOf(opened);
  // A draft stays an edit of the version that it began from, which may no longer be the latest.
  if (draft) opened.version = draft.version;
  text.value = draft?.text ?? opened.text;
  tags.value = draft?.tags ?? opened.tags;
  find("#note-editor-title").textContent = `${note ? dialog.dataset.edit : dialog.dataset.new}`;
  tell(draft ? `${dialog.dataset.draft}` : "");
  changed();
  if (!dialog.open) dialog.showModal();
  post("/api/notes/tags").then(
    (found) => ((ownTags = found), showTags()),
    () => {},
  );
}

/** @param {Draft} draft */
export function resumeDraft({ id, version = "", ...spot }) {
  editNote(spot, id ? { id, version, text: "", tags: [] } : undefined);
}

/** Keeps a text that could not be saved, after any that is already waiting. @param {Spot} spot @param {string} words */
export function addToDraft(spot, words) {
  const draft = draftOf(spot) ?? { ...spot, text: "", tags: "" };
  keep(draft, { ...draft, text: `${draft.text}\n\n${words}`.trim() });
}

/** The next press removes the note that is open. */
export function askToRemove() {
  remove.hidden = false;
  remove.textContent = `${remove.dataset.sure}`;
  remove.classList.add("asking");
  remove.focus();
}

dialog.addEventListener("input", changed);
dialog.addEventListener("close", () => document.dispatchEvent(new Event("notes-closed")));
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  send(SAVE, typed());
});
// The screen behind has shortcuts of its own.
dialog.addEventListener("paste", (event) => event.stopPropagation());
dialog.addEventListener("keydown", (event) => {
  event.stopPropagation();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) save.click();
});
find("#note-close").onclick = () => dialog.close();
discard.onclick = () => {
  keep(opened, null);
  dialog.close();
};
remove.onclick = () => (remove.classList.contains("asking") ? send(`/api/notes/${opened.id}/remove`, opened) : askToRemove());
