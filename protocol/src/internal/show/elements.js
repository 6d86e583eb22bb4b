// Makes elements. Names come from strangers, so text is only ever set as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function make(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/**
 * A name keeps its own direction, whatever stands beside it.
 * @param {string} name
 */
export function nameElement(name) {
  const made = make("span", "show-name", name);
  made.dir = "auto";
  return made;
}
