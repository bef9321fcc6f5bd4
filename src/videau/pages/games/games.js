/** The list of stored matches: importing files into it, and deleting from it. */
import { edit } from "../shared/scripts/edits.js";
import { Refusal, find, freshPage, html, pause, post, say, write } from "../shared/scripts/page.js";
import { followReviews } from "../shared/scripts/pending.js";
import { follow, importing, noteImport } from "../shared/scripts/transfers.js";

/** @import { Claim, ImportView, ReportLine as Line } from "videau/views" */

const picker = find("#files", HTMLInputElement);
const report = find("#report");
const progress = find("#importing", HTMLProgressElement);
const longImport = find("#long-import");
const claim = find("#claim", HTMLFormElement);
const LINES_SHOWN = 500;
let stopping = false;

/** @param {string} file @param {Line["status"]} status @param {string} text @returns {Line[]} */
const only = (file, status, text) => [{ file, status, text, strangers: [] }];

/** @param {File} file @returns {Promise<Line[]>} */
async function upload(file) {
  try {
    const start = await file.slice(0, 2).text().catch(() => {
      throw new Refusal("unreadable", say("unreadable"));
    });
    const zip = start === "PK";
    const limit = Number(zip ? picker.dataset.zipLimit : picker.dataset.limit);
    if (file.size > limit) throw new Refusal("too_large", say("tooLarge", { limit: limit / 2 ** 20 }));
    /** @type {Line[]} */
    const lines = await post(`/api/import?${new URLSearchParams({ name: file.name, background: `${zip}` })}`, file);
    return zip ? await followImport(file.name) : lines;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.wait) return pause(1000 * error.wait).then(() => upload(file));
    return only(file.name, "refused", error.message);
  }
}

/** A zip is read on the server, which goes on while other pages are open. @param {string} name @returns {Promise<Line[]>} */
async function followImport(name) {
  const before = progress.value;
  noteImport(true);
  /** @type {ImportView | null} */
  const ended = await follow(
    () => `/api/import/progress?report=true&stop=${stopping}`,
    ({ done, total }) => {
      progress.value = before + done / Math.max(total, 1);
      write("#import-count", say("importing", { done, total }));
      longImport.hidden = false;
    },
  );
  noteImport(false);
  longImport.hidden = true;
  return ended?.lines ?? only(name, "note", say("importLost"));
}

/** @param {Line} line */
function drawn({ file, status, text, id }) {
  const outcome = id ? html("a", { href: `/matches/${id}` }, text) : html("span", {}, text);
  return html("li", { className: status }, html("code", { dir: "auto" }, file), outcome);
}

/** @param {(() => Promise<Line[]>)[]} imports one for each file */
async function run(imports) {
  /** @type {Line[]} */
  let lines = [];
  stopping = false;
  write("#imported", "");
  Object.assign(progress, { hidden: false, max: imports.length, value: 0 });
  for (const [at, next] of imports.entries()) {
    if (stopping) break;
    lines = lines.concat(await next());
    progress.value = at + 1;
  }
  await reloadList();
  const having = (/** @type {Line["status"]} */ status) => lines.filter((line) => line.status === status);
  const [refused, added, known] = [having("refused"), having("added"), having("known")];
  const shown = [...having("note"), ...refused, ...added, ...known].slice(0, LINES_SHOWN + refused.length);
  report.replaceChildren(...shown.map(drawn));
  const counts = { added: added.length, known: known.length, refused: refused.length };
  write("#imported", say("imported", counts));
  progress.hidden = true;
  report.hidden = !lines.length;
  askWho(commonestFirst(lines.flatMap((line) => line.strangers)).map((name) => [name, false]));
}

/** The commonest is usually the user's own. Capitals make no other name. @param {string[]} names */
function commonestFirst(names) {
  /** @type {Map<string, [string, number]>} */
  const counts = new Map();
  for (const name of names) {
    const key = name.normalize("NFKC").toUpperCase().toLowerCase();
    const [spelling, count] = counts.get(key) ?? [name, 0];
    counts.set(key, [spelling, count + 1]);
  }
  return [...counts.values()].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

let queue = importing() ? run([() => followImport("")]) : Promise.resolve();

/** @param {[string, boolean][]} players each name, and whether it is the user's */
function askWho(players) {
  const boxes = players.map(([value, checked]) => {
    const box = html("input", { type: "checkbox", name: "name", value, checked });
    return html("label", { className: "check" }, box, html("span", {}, html("bdi", {}, value)));
  });
  if (!boxes.length) return;
  find("#names").replaceChildren(...boxes);
  claim.hidden = false;
}

/** @param {unknown} error */
function complain(error) {
  write("#imported", error instanceof Refusal ? error.message : say("failed"));
}

async function askAgain() {
  askWho(await post("/api/import/names"));
  claim.querySelector("input")?.focus();
}

async function reloadList() {
  const fresh = (await freshPage())?.getElementById("stored");
  if (!fresh) return;
  find("#stored").replaceWith(fresh);
  followReviews();
}

/** @param {FileList | null | undefined} chosen */
function enqueue(chosen) {
  const files = [...(chosen ?? [])];
  if (files.length) queue = queue.then(() => run(files.map((file) => () => upload(file))));
}

picker.addEventListener("change", () => {
  enqueue(picker.files);
  picker.value = "";
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(name, (event) => {
    event.preventDefault();
    find(".drop").classList.toggle("over", name === "dragover");
    if (name === "drop") enqueue(event.dataTransfer?.files);
  });
}

claim.addEventListener("submit", (event) => {
  event.preventDefault();
  const boxes = [...claim.querySelectorAll("input")];
  const [names, others] = [true, false].map((own) => boxes.filter((box) => box.checked === own).map((box) => box.value));
  const saved = () => reloadList().then(() => (claim.hidden = true));
  edit(() => post("/api/import/claim", /** @satisfies {Claim} */ ({ names, others })).then(saved, (error) => (complain(error), false)));
});

if (location.hash === "#claim") askAgain().catch(complain);

// The address of a search holds only what was filled in.
addEventListener("formdata", (event) => {
  const { formData } = /** @type {FormDataEvent} */ (event);
  for (const [name, value] of [...formData]) if (!value) formData.delete(name);
}, true);

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("#open-forget")) find("#forget", HTMLDialogElement).showModal();
  if (target.closest("#stop-import")) stopping = true;
  if (target.closest("#open-claim")) askAgain().catch(complain);
  const button = target.closest("[data-delete]");
  if (!(button instanceof HTMLElement)) return;
  find("#delete form", HTMLFormElement).action = `/matches/${button.dataset.delete}/delete${find("#stored").dataset.search}`;
  write("#delete-name", `${button.dataset.name}`);
  find("#delete-shared").hidden = !button.dataset.shared;
  find("#delete", HTMLDialogElement).showModal();
});
