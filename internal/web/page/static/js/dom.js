// Builds elements. A string child always becomes a text node, so nobody's text is ever read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes */

/** @type {WeakMap<Element, Record<string, (event: any) => unknown>>} */
const listeners = new WeakMap();

/**
 * Replaces an element's listeners.
 * @param {Element} element
 * @param {Record<string, (event: any) => unknown>} byType
 */
function listen(element, byType) {
  for (const [type, listener] of Object.entries(listeners.get(element) ?? {})) element.removeEventListener(type, listener);
  for (const [type, listener] of Object.entries(byType)) element.addEventListener(type, listener);
  listeners.set(element, byType);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function listens to the event that follows "on"; false and null are left out.
 * @param {Child[]} children
 * @returns {E}
 */
function build(element, attributes, children) {
  /** @type {Record<string, (event: any) => unknown>} */
  const byType = {};
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") byType[name.slice(2)] = value;
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  listen(element, byType);
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => children.flatMap((child) => (child ? [child] : []));

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * Nodes with one identity play the same part, whatever they now say.
 * @param {Node} node
 */
function identity(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const keyed = node instanceof HTMLLabelElement ? node.querySelector("[data-key]") : node;
  return `${node.nodeName} ${keyed?.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * Makes a node just like a fresh one of the same identity.
 * @param {Node} node
 * @param {Node} fresh
 */
function update(node, fresh) {
  if (!(node instanceof HTMLElement || node instanceof SVGElement) || !(fresh instanceof HTMLElement || fresh instanceof SVGElement)) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  const control = fresh instanceof HTMLInputElement || fresh instanceof HTMLSelectElement;
  const entered = control ? { value: fresh.value, checked: Reflect.get(fresh, "checked") } : {};
  for (const name of node.getAttributeNames()) if (!fresh.hasAttribute(name)) node.removeAttribute(name);
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The content security policy forbids the style attribute, and allows this.
    if (name === "style") node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  listen(node, listeners.get(fresh) ?? {});
  redraw(node, ...fresh.childNodes);
  for (const [name, value] of Object.entries(entered)) if (Reflect.get(node, name) !== value) Reflect.set(node, name, value);
}

/**
 * Gives an element freshly built children, but keeps the nodes that it has wherever it can. So the focus, an open list
 * and a click that is half done all survive a redraw. A listener should therefore find its element through its event.
 * @param {Element} parent
 * @param {...Child} children
 */
export function redraw(parent, ...children) {
  const old = [...parent.childNodes];
  for (const child of present(children)) {
    const fresh = typeof child === "string" ? new Text(child) : child;
    const at = old.findIndex((node) => identity(node) === identity(fresh));
    if (at < 0) {
      parent.insertBefore(fresh, old[0] ?? null);
      continue;
    }
    for (const skipped of old.splice(0, at)) skipped.remove();
    update(/** @type {Node} */ (old.shift()), fresh);
  }
  for (const node of old) node.remove();
}
