/** The player's options, kept in the browser. Each is a field of the options form. */

const KEY = "videau.options";

export const options = {
  forced: false,
  quickBearOff: false,
  autoRoll: false,
  homeLeft: false,
  pips: true,
  sound: false,
  tutor: false,
  /** How long the pauses and the opponent's moves take; 1 is normal. */
  pace: 1,
  cubeExplained: false,
};

try {
  Object.assign(options, JSON.parse(localStorage.getItem(KEY) ?? "{}"));
} catch {
  // A browser that refuses storage still plays, with the defaults.
}

/** @param {Partial<typeof options>} changes */
export function remember(changes) {
  Object.assign(options, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(options));
  } catch {
    // The change then lasts as long as the page.
  }
}

/** @param {Element} board */
export function orient(board) {
  board.setAttribute("home", options.homeLeft ? "left" : "right");
}

/** @param {HTMLFormElement} form @param {() => void} changed */
export function bindOptions(form, changed) {
  for (const field of form.querySelectorAll("input")) {
    const value = options[/** @type {keyof typeof options} */ (field.name)];
    field.checked = field.type === "radio" ? Number(field.value) === value : Boolean(value);
    field.addEventListener("change", () => {
      remember({ [field.name]: field.type === "radio" ? Number(field.value) : field.checked });
      changed();
    });
  }
}
