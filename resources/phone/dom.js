// Builds elements. Text goes in only as text nodes, so no name can become markup.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Content} content
 * @returns {E}
 */
function fill(element, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  /** @param {Content} part */
  const add = (part) => {
    if (Array.isArray(part)) part.forEach(add);
    else if (part) element.append(part);
  };
  add(content);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {string} classes
 * @param {Content[]} content
 */
export function el(tag, classes, ...content) {
  return fill(document.createElement(tag), classes ? { class: classes } : {}, content);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string | number | boolean>} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes, ...content) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);
}

/**
 * @param {Content} label
 * @param {() => unknown} press
 * @param {{classes?: string, on?: boolean, name?: string}} [style]
 */
export function button(label, press, { classes = "", on, name } = {}) {
  const made = el("button", classes, label);
  if (on !== undefined) made.setAttribute("aria-pressed", String(on));
  if (name) made.setAttribute("aria-label", name);
  made.addEventListener("click", press);
  return made;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** The folds that are open, by name, so that they stay so when the page is drawn again. */
const unfolded = new Set();

/**
 * @param {string} name
 * @param {Content} summary
 * @param {Content[]} content
 */
export function fold(name, summary, ...content) {
  const made = el("details", "", el("summary", "", summary), content);
  made.open = unfolded.has(name);
  made.addEventListener("toggle", () => (made.open ? unfolded.add(name) : unfolded.delete(name)));
  return made;
}

/**
 * Replaces what an element holds, and gives the focus back to the control that had it.
 * @param {HTMLElement} holder
 * @param {Content[]} content
 */
export function replace(holder, ...content) {
  /** @param {Element} control */
  const nameOf = (control) => control.getAttribute("aria-label") ?? control.textContent;
  const active = document.activeElement;
  const focused = active && holder.contains(active) ? nameOf(active) : null;
  holder.replaceChildren();
  fill(holder, {}, content);
  if (focused === null) return;
  const controls = [...holder.querySelectorAll("button, input, summary, h2[tabindex]")];
  const again = controls.find((control) => nameOf(control) === focused) ?? controls[0];
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
