// Where the reader is: put at the target of a link, and put back on return.
import {reveal} from './virtual.js';

/**
 * A link that was followed, by the block of rows that holds it, since rows come and go.
 * @typedef {{scrolled: number, block?: number, href?: string | null, top?: number}} Bookmark
 */

/** @param {Element} main */
function blocksOf(main) {
  return [main, ...main.querySelectorAll('tbody')];
}

/**
 * @param {EventTarget | null} clicked
 * @returns {Bookmark}
 */
export function bookmarkOf(clicked) {
  const main = document.querySelector('main');
  const link = clicked instanceof Element && clicked.closest('main a');
  if (!main || !link) return {scrolled: scrollY};
  const block = blocksOf(main).indexOf(link.closest('tbody') ?? main);
  return {scrolled: scrollY, block, href: link.getAttribute('href'), top: link.getBoundingClientRect().top};
}

/**
 * @param {HTMLElement} main
 * @param {Bookmark} bookmark
 */
function returnTo(main, {scrolled, block = -1, href, top = 0}) {
  const holder = blocksOf(main)[block];
  if (holder) reveal(holder);
  const link = [...(holder?.querySelectorAll('a') ?? [])].find(
    (other) => other.getAttribute('href') === href,
  );
  link?.focus({preventScroll: true});
  scrollTo(0, link ? scrollY + link.getBoundingClientRect().top - top : scrolled);
}

/**
 * @param {HTMLElement} main
 * @param {string | undefined} focused the id of what had the focus
 * @param {Bookmark | undefined} bookmark
 */
export function settle(main, focused, bookmark) {
  const target = /** @type {HTMLElement | null} */ (main.querySelector('.target'));
  target?.setAttribute('tabindex', '-1');
  document.querySelector('.tabs [aria-current]')?.scrollIntoView({inline: 'center', block: 'nearest'});
  (document.getElementById(focused ?? '') ?? target ?? main).focus({preventScroll: true});
  if (bookmark) returnTo(main, bookmark);
  else if (target) target.scrollIntoView({block: 'center'});
  else scrollTo(0, 0);
}
