/** The list of stored matches: importing files into it, and deleting from it. */
import { Refusal, find, html, pause, post, say } from "./page.js";

/** @typedef {{file: string, status: "added" | "known" | "refused", text: string, strangers: string[], id?: string}} Line */

const picker = find("#files", HTMLInputElement);
const report = find("#report", HTMLElement);
const progress = find("#importing", HTMLProgressElement);
const claim = find("#claim", HTMLFormElement);
let importing = Promise.resolve();

/** @param {File} file @returns {Promise<Line[]>} */
async function upload(file) {
  const limit = Number(picker.dataset.limit);
  try {
    if (file.size > limit) throw new Refusal("too_large", say("tooLarge", { limit: limit / 2 ** 20 }));
    const bytes = await file.arrayBuffer().catch(() => {
      throw new Refusal("unreadable", say("unreadable"));
    });
    return await post(`/api/import?${new URLSearchParams({ name: file.name })}`, new Blob([bytes]));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    if (error.wait) return pause(1000 * error.wait).then(() => upload(file));
    return [{ file: file.name, status: "refused", text: error.message, strangers: [] }];
  }
}

/** @param {Line} line */
function drawn({ file, status, text, id }) {
  const outcome = id ? html("a", { href: `/matches/${id}` }, text) : html("span", {}, text);
  return html("li", { className: status }, html("code", {}, file), outcome);
}

/** @param {File[]} files */
async function importFiles(files) {
  /** @type {Line[]} */
  const lines = [];
  Object.assign(progress, { hidden: false, max: files.length, value: 0 });
  for (const file of files) {
    lines.push(...(await upload(file)));
    progress.value += 1;
  }
  await reloadList();
  const having = (/** @type {Line["status"]} */ status) => lines.filter((line) => line.status === status);
  const [refused, added, known] = [having("refused"), having("added"), having("known")];
  report.replaceChildren(...[...refused, ...added, ...known].map(drawn));
  const counts = { added: added.length, known: known.length, refused: refused.length };
  find("#imported", HTMLElement).textContent = say("imported", counts);
  progress.hidden = true;
  report.hidden = false;
  askWho(commonestFirst(lines.flatMap((line) => line.strangers)).map((name) => [name, false]));
}

/** The commonest is usually the user's own. @param {string[]} names */
function commonestFirst(names) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const name of names) counts.set(name, (counts.get(name) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1]).map(([name]) => name);
}

/** @param {[string, boolean][]} players each name, and whether it is the user's */
function askWho(players) {
  const boxes = players.map(([value, checked]) => {
    const box = html("input", { type: "checkbox", name: "name", value, checked });
    return html("label", { className: "check" }, box, value);
  });
  if (!boxes.length) return;
  find("#names", HTMLElement).replaceChildren(...boxes);
  claim.hidden = false;
}

/** @param {unknown} error */
function complain(error) {
  find("#imported", HTMLElement).textContent = error instanceof Refusal ? error.message : say("failed");
}

async function askAgain() {
  askWho(await post("/api/import/names", {}));
  claim.querySelector("input")?.focus();
}

async function reloadList() {
  const text = await fetch("/matches").then((answer) => answer.text()).catch(() => "");
  const fresh = new DOMParser().parseFromString(text, "text/html").getElementById("stored");
  if (fresh) find("#stored", HTMLElement).replaceWith(fresh);
}

/** @param {FileList | null | undefined} chosen */
function enqueue(chosen) {
  const files = [...(chosen ?? [])];
  if (files.length) importing = importing.then(() => importFiles(files));
}

picker.addEventListener("change", () => {
  enqueue(picker.files);
  picker.value = "";
});
for (const name of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(name, (event) => {
    event.preventDefault();
    find(".drop", HTMLElement).classList.toggle("over", name === "dragover");
    if (name === "drop") enqueue(event.dataTransfer?.files);
  });
}

claim.addEventListener("submit", (event) => {
  event.preventDefault();
  const boxes = [...claim.querySelectorAll("input")];
  const [names, others] = [true, false].map((own) => boxes.filter((box) => box.checked === own).map((box) => box.value));
  post("/api/import/claim", { names, others }).then(() => (claim.hidden = true), complain);
});

addEventListener("click", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (target.closest("#open-forget")) find("#forget", HTMLDialogElement).showModal();
  if (target.closest("#open-claim")) askAgain().catch(complain);
  const button = target.closest("[data-delete]");
  if (!(button instanceof HTMLElement)) return;
  find("#delete form", HTMLFormElement).action = `/matches/${button.dataset.delete}/delete`;
  find("#delete-name", HTMLElement).textContent = `${button.dataset.name}`;
  find("#delete-shared", HTMLElement).hidden = !button.dataset.shared;
  find("#delete", HTMLDialogElement).showModal();
});
