// Names come from strangers, so text is only ever set as text.

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} id */
export const field = (id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * Leaves equal text alone, or a screen reader would say it again.
 * @param {Element} element
 */
export function write(element, text = "") {
  if (element.textContent !== text) element.textContent = text;
}

/** @param {Mark} mark */
export const icon = (mark) =>
  /** @type {HTMLTemplateElement} */ (byId("marks")).content.children[mark - 1].cloneNode(true);

let noticeTimer = 0;

/** Shows a line above everything: for a while, or until the next one. */
export function notify(text = "", stays = false) {
  write(byId("notice"), text);
  clearTimeout(noticeTimer);
  if (text && !stays) noticeTimer = setTimeout(notify, 5000);
}

/** @param {string} link */
export function copyLink(link) {
  // Over plain HTTP there is no `navigator.clipboard`. The older way works everywhere.
  const focused = /** @type {HTMLElement} */ (document.activeElement);
  const source = make("input", { value: link, readOnly: true });
  byId("actions").after(source);
  source.select();
  const copied = document.execCommand("copy");
  source.remove();
  focused.focus();
  notify(copied ? "Link copied." : `Copy this link: ${link}`);
}
