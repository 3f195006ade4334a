// Shortcuts. All that they reach is also reached with Tab.
import {linkTo} from '../data/route.js';

/**
 * @param {string} selector
 * @param {number} step
 * @param {(item: Element) => boolean} isCurrent
 */
function neighbour(selector, step, isCurrent) {
  const items = [...document.querySelectorAll(selector)];
  const item = items[Math.max(items.findIndex(isCurrent) + step, 0)];
  return item instanceof HTMLElement ? item : undefined;
}

/** @param {number} step */
function moveFocus(step) {
  const items = 'main :is(.list tbody tr, .fixes li, .remark:has(.status))';
  const item = neighbour(items, step, (other) => other.contains(document.activeElement));
  item?.querySelector('a')?.focus({preventScroll: true});
  item?.scrollIntoView({block: 'center'});
}

/** @param {number} step */
function moveTab(step) {
  neighbour('.tabs a', step, (tab) => tab.hasAttribute('aria-current'))?.click();
}

function search() {
  const focus = () => /** @type {HTMLElement | null} */ (document.querySelector('[type=search]'))?.focus();
  if (document.querySelector('[type=search]')) return focus();
  addEventListener('drawn', focus, {once: true});
  return location.assign(linkTo('files'));
}

const ACTIONS = new Map([
  ['/', search],
  ['[', () => moveTab(-1)],
  [']', () => moveTab(1)],
  ['j', () => moveFocus(1)],
  ['k', () => moveFocus(-1)],
]);

/**
 * @param {Element | null} element
 * @returns {boolean} whether it, or a box around it, has a use of its own for Home and End
 */
function takesEdgeKeys(element) {
  if (!element || element === document.body) return false;
  const scrolls =
    element.scrollHeight > element.clientHeight && getComputedStyle(element).overflowY === 'auto';
  return scrolls || element.matches('input, select') || takesEdgeKeys(element.parentElement);
}

/**
 * A smooth scroll aims at where the end was when it began, and each block of rows that it passes moves the end.
 * @param {KeyboardEvent} event
 */
function jumpToEdge(event) {
  const edge = (event.metaKey ? ['ArrowUp', 'ArrowDown'] : ['Home', 'End']).indexOf(event.key);
  if (edge < 0 || event.shiftKey || event.altKey) return;
  if (!document.querySelector('tr.gap') || takesEdgeKeys(document.activeElement)) return;
  event.preventDefault();
  scrollTo(scrollX, edge * document.documentElement.scrollHeight);
}

/** @param {KeyboardEvent} event */
export function onKey(event) {
  jumpToEdge(event);
  const action = ACTIONS.get(event.key);
  const isTyping = event.target instanceof Element && event.target.matches('[type=search], select');
  // Some layouts type brackets with AltGr, which reads as Ctrl and Alt.
  if (!action || isTyping || event.metaKey || event.ctrlKey !== event.altKey) return;
  event.preventDefault();
  action();
}
