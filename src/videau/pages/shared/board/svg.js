/** @import { Spot } from "./types.js" */

/**
 * @param {string} tag
 * @param {Record<string, string | number>} [attributes]
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return /** @type {SVGGraphicsElement} */ (element);
}

/** @param {Element} element @param {object} attributes */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
}

/** @param {Spot} spot */
export function translate({ x, y }) {
  return `translate(${x} ${y})`;
}

/** @param {Spot[]} spots */
export function outline(spots) {
  return spots.map(({ x, y }) => `${x},${y}`).join(" ");
}
