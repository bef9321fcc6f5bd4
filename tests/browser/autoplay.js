() => {
  // One step of a game against the computer, by the page's own controls; the result, once there is one.
  const page = (frames[0] ?? window).document;
  const usable = (selector) => page.querySelector(`${selector}:not([hidden], [aria-disabled=true])`);
  if (usable("#result")) return page.querySelector("#result-title").textContent;
  if (page.readyState !== "complete") return "";
  const answer = usable("[data-do=take]") ?? usable("[data-do=accept]") ?? usable("#main-action");
  const button = page.querySelector("dialog[open] .primary") ?? answer;
  if (/Rematch|Revanche/.test(button?.textContent)) return ""; // The result is about to be shown.
  if (button) return button.click(), "";
  const checker = page.querySelector(".movable");
  if (!checker) return "";
  const { x, y, width, height } = checker.getBoundingClientRect();
  const spot = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, isPrimary: true, pointerId: 1 };
  const target = page.elementFromPoint(spot.clientX, spot.clientY);
  for (const kind of ["pointerdown", "pointerup"]) target.dispatchEvent(new page.defaultView.PointerEvent(kind, spot));
  return "";
};
