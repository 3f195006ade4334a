// Shortcuts. All that they reach is also reached with Tab.
import {linkTo} from '../data/route.js';
import {reveal} from './virtual.js';

const ITEMS = 'main :is(.list tbody tr:has(a), .fixes li, .remark:has(.status), tr.gap)';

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

/**
 * The item or the block of absent rows that comes next after the focus, or before it.
 * @param {number} step
 */
function nextItem(step) {
  const focused = document.activeElement ?? document.body;
  const side = step > 0 ? Node.DOCUMENT_POSITION_FOLLOWING : Node.DOCUMENT_POSITION_PRECEDING;
  const items = [...document.querySelectorAll(ITEMS)].filter(
    (item) => focused.compareDocumentPosition(item) & side && !item.contains(focused),
  );
  return step > 0 ? items.at(0) : items.at(-1);
}

/** @param {number} step */
function moveFocus(step) {
  let item = nextItem(step);
  for (; item?.matches('.gap') && item.parentElement; item = nextItem(step)) reveal(item.parentElement);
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
  ['n', () => document.getElementById('next-edit')?.click()],
  ['p', () => document.getElementById('previous-edit')?.click()],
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
