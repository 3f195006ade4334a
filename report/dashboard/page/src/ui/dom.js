// The one way in which the page makes elements. Strings become text nodes, and never markup.

/** Controls, line separators and bidirectional overrides: what can change how the text around it reads. */
const MISLEADING = /(?!\t)[\p{Cc}\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/gu;

/**
 * @param {string} text
 */
export function visible(text) {
  return text.replace(MISLEADING, (code) => `\\u${code.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/**
 * @template {Element} E
 * @param {E} parent
 * @param {Content} content
 */
function add(parent, content) {
  if (Array.isArray(content)) for (const part of content) add(parent, part);
  else if (content) parent.append(typeof content === 'string' ? visible(content) : content);
  return parent;
}

/**
 * @param {Element} parent
 * @param {Content} content
 */
export function fill(parent, content) {
  parent.replaceChildren();
  add(parent, content);
}

/**
 * A style is an object of properties, a function is a listener, and false leaves the attribute out.
 * @typedef {string | Record<string, string | number | false | undefined | EventListener | Record<string, string>>} Attributes
 */

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Attributes} attributes a string is the class
 */
function describe(element, attributes) {
  for (const [name, value] of Object.entries(
    typeof attributes === 'string' ? {class: attributes || false} : attributes,
  )) {
    if (typeof value === 'function') element.addEventListener(name, value);
    else if (typeof value === 'object') Object.assign(element.style, value);
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes, ...content) {
  return add(describe(document.createElement(tag), attributes), content);
}

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Content[]} content
 */
export function svg(tag, attributes, ...content) {
  return add(describe(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes), content);
}

/**
 * Calls `draw` once the element has a width, and whenever that changes.
 * @param {Element} element
 * @param {(width: number) => void} draw
 * @param {() => void} [end] called once the element has left the page
 */
export function onWidth(element, draw, end) {
  let drawn = 0;
  const observer = new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (!element.isConnected) {
        observer.disconnect();
        end?.();
      } else if (element.clientWidth !== drawn) {
        drawn = element.clientWidth;
        draw(drawn);
      }
    }),
  );
  observer.observe(element);
}
