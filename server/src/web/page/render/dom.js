// Finds and makes elements. Names come from strangers, so text is only ever set as text.

/** @import { Mark } from "../protocol.js" */

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export function inputById(id) {
  return /** @type {HTMLInputElement} */ (byId(id));
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function element(tag, properties, ...children) {
  const created = document.createElement(tag);
  Object.assign(created, properties);
  created.append(...children);
  return created;
}

/** @param {Mark} mark */
export function markIcon(mark) {
  const icons = /** @type {HTMLTemplateElement} */ (byId("marks"));
  return icons.content.children[mark - 1].cloneNode(true);
}

/**
 * Leaves equal text alone, or a screen reader would say it again.
 * @param {Element} target
 * @param {string} text
 */
export function setText(target, text) {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Unlike `disabled`, this lets a button keep the focus.
 * @param {Element} button
 * @param {boolean} isDisabled
 */
export function setDisabled(button, isDisabled) {
  button.setAttribute("aria-disabled", `${isDisabled}`);
}

/**
 * The second half of a double click would hit whatever the first half brought up.
 * @param {MouseEvent} click
 */
export function isSingleClick(click) {
  return click.detail < 2;
}

/**
 * @param {HTMLElement} button
 * @param {() => void} handler
 */
export function onSingleClick(button, handler) {
  button.addEventListener("click", (event) => {
    if (isSingleClick(event)) handler();
  });
}
