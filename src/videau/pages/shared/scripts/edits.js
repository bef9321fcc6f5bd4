/**
 * Keeps an action from overtaking the edit before it.
 *
 * A page sends each edit through `edit`. A press on any button or link then waits for the edits
 * under way, among them the field that is still being typed in. If one is refused the press is
 * dropped, since it was meant for what the edit would have made.
 */

/** Settles once every edit so far has been answered. @type {Promise<unknown>} */
let queue = Promise.resolve();
let underWay = 0;
/** Whether an edit was refused since the finger or the key came down. */
let refused = false;
/** The field that holds text for which no `change` has been fired. @type {EventTarget | null} */
let typing = null;
/** The controls whose press is waiting. @type {Set<HTMLElement>} */
const held = new Set();

/**
 * Sends an edit once those before it are answered.
 * @param {() => Promise<boolean>} send resolves to whether it was accepted
 */
export function edit(send) {
  underWay += 1;
  const answered = queue.then(send).finally(() => (underWay -= 1));
  const noted = (accepted = false) => (refused ||= !accepted);
  queue = answered.then(noted, () => noted());
  return answered;
}

/** On an iPhone, a tap on a button leaves the focus in the field. */
function finishTyping() {
  if (typing instanceof HTMLElement) typing.blur();
  typing = null;
}

/** @param {HTMLElement} control */
async function hold(control) {
  const label = control.textContent;
  held.add(control);
  while (underWay) await queue;
  const allowed = !refused;
  held.delete(control);
  if (!held.size) refused = false;
  // The edit may have given the button another meaning.
  if (allowed && control.textContent === label) control.click();
}

addEventListener("input", (event) => (typing = event.target), true);
addEventListener("change", () => (typing = null), true);
for (const name of ["pointerdown", "keydown"]) addEventListener(name, () => (refused = false), true);
addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest("button, a[href]");
    if (!(control instanceof HTMLElement) || event.ctrlKey || event.metaKey || event.shiftKey) return;
    finishTyping();
    if (!underWay && !refused) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!held.has(control)) hold(control);
  },
  true,
);
