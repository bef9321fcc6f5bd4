/**
 * Drops the second half of a double tap when the control that took the first half has given way
 * to something else: another button, another label, a dialog, the next page. Quick taps on one
 * unchanged control, or on the board, all count. The same goes for a key pressed twice.
 *
 * Pages have nothing to call. A shortcut is covered if it presses its button with `click()`, and
 * something that is no button if it has `data-control`, whose value says what a tap does now.
 *
 * This is no module, so that it runs before anything can be tapped.
 */
{
  const DOUBLE_TAP = 500; // milliseconds
  const WOBBLE = 16; // pixels
  const CONTROLS = "button, a, summary, label, input, select, [data-control], videau-board";
  const CARRIED = "videau.tap";

  /**
   * @typedef {object} Press
   * @property {number} time
   * @property {string} key empty for a pointer
   * @property {string} meaning
   * @property {number} x
   * @property {number} y
   * @property {{left: number, right: number, top: number, bottom: number}} area
   * @property {Element} [control] absent if it was on the page before, as is the focus
   * @property {Element | null} [focus]
   */

  /** @type {Press | null} */
  let last = null;
  /** The key behind the events now arriving, or "" for a pointer. */
  let key = "";
  let dropping = false;

  const timeOf = (/** @type {Event} */ event) => Date.now() - (performance.now() - event.timeStamp);

  /** The wait shrinks with the pace of play, down to nothing where there are no pauses. */
  const wait = () => {
    try {
      const { pace = 1 } = JSON.parse(localStorage.getItem("videau.options") ?? "{}");
      return DOUBLE_TAP * Math.min(1, 2 * pace);
    } catch {
      return DOUBLE_TAP;
    }
  };

  /** @param {EventTarget | null} target */
  const controlOf = (target) => {
    const control = target instanceof Element ? target.closest(CONTROLS) : null;
    return control instanceof HTMLLabelElement ? control.control : control;
  };

  /** @param {Element} control */
  const meaningOf = (control) =>
    control.getAttribute("data-control") ?? (control.matches("videau-board") ? "" : `${control.textContent}`);

  /** From one page to the next only a link, such as "Older", stays the same. @param {Element | null} control @param {Press} press */
  const isUnchanged = (control, press) =>
    control !== null &&
    (press.control ? control === press.control : control.matches("a")) &&
    meaningOf(control) === press.meaning;

  /** @param {MouseEvent} event @param {Press} press */
  const hitsReplacement = ({ target, clientX: x, clientY: y }, press) => {
    const { left, right, top, bottom } = press.area;
    if (x < left - WOBBLE || x > right + WOBBLE || y < top - WOBBLE || y > bottom + WOBBLE) return false;
    const hit = [target, document.elementFromPoint(press.x, press.y)];
    return !hit.some((each) => isUnchanged(controlOf(each), press));
  };

  /** @param {Press} press */
  const keyHitsReplacement = (press) => {
    const { control, focus } = press;
    if (!control?.getClientRects().length || !isUnchanged(control, press)) return true;
    return document.activeElement !== focus && document.activeElement !== control;
  };

  /** @param {Event} event */
  const isSecondHalf = (event) => {
    if (!last || last.key !== key || Math.abs(timeOf(event) - last.time) >= wait()) return false;
    return key ? keyHitsReplacement(last) : hitsReplacement(/** @type {MouseEvent} */ (event), last);
  };

  /** @param {Event} event */
  const drop = (event) => {
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  /** @param {Event} event */
  const begin = (event) => {
    key = event instanceof KeyboardEvent ? event.key : "";
    if (last?.key !== key) last = null;
    dropping = isSecondHalf(event);
    if (dropping) drop(event);
  };

  /** @param {MouseEvent} event */
  const click = (event) => {
    if (!event.isTrusted && !key) return;
    // The control may have changed while the finger was down.
    if (event.isTrusted && (dropping || (!key && isSecondHalf(event)))) {
      dropping = false;
      return drop(event);
    }
    const control = controlOf(event.target);
    if (!control?.getClientRects().length) return;
    const { clientX: x, clientY: y } = event;
    const [area, focus] = [control.getBoundingClientRect(), document.activeElement];
    last = { time: timeOf(event), key, meaning: meaningOf(control), x, y, area, control, focus };
  };

  addEventListener("pointerdown", begin, true);
  addEventListener("keydown", begin, true);
  addEventListener("click", click, true);
  // A dialog is cancelled by a tap beside it.
  for (const name of ["mousedown", "pointerup", "cancel"]) {
    addEventListener(name, (event) => dropping && drop(event), true);
  }

  try {
    last = JSON.parse(sessionStorage.getItem(CARRIED) ?? "null");
    addEventListener("pagehide", () => {
      sessionStorage.setItem(CARRIED, JSON.stringify(last && { ...last, control: undefined, focus: undefined }));
    });
  } catch {
    // A browser that refuses storage is still guarded within each page.
  }
}
