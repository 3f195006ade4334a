// Long tables hold only the rows near the screen. Rows come in blocks, and a block that is far away is
// an empty box of its height, so rows may differ in height and the page scrolls as any other does.
import {fill, h} from './dom.js';

const BLOCK_ROWS = 50;
const REACH = '1200px';

/**
 * @typedef {object} Rows
 * @property {number} count
 * @property {(index: number) => Content} row
 * @property {number} height a guess, in pixels
 * @property {number} [start] the row that is shown first
 * @property {number} [whole] up to so many are all there, for the browser's own search and for printing
 */

const isAtEnd = () => scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;

/**
 * Has a block hold its rows at once.
 * @param {Element} block
 */
export function reveal(block) {
  block.dispatchEvent(new Event('reveal'));
}

/**
 * Keeps the rows on the screen where they are, while `change` alters the height of what is above them.
 * @param {HTMLElement[]} blocks those that hold their rows
 * @param {() => void} change
 */
function keepingStill(blocks, change) {
  const middle = innerHeight / 2;
  const anchor = blocks.find(
    (block) => block.getBoundingClientRect().top <= middle && block.getBoundingClientRect().bottom > middle,
  );
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  const shift = anchor ? anchor.getBoundingClientRect().top - top : 0;
  if (Math.abs(shift) >= 1) scrollBy(0, shift);
}

/**
 * @param {Rows} rows
 * @returns {HTMLElement[]} the table's bodies
 */
export function virtualRows({count, row, height, start = 0, whole = 2 * BLOCK_ROWS}) {
  const blocks = Array.from({length: Math.ceil(count / BLOCK_ROWS)}, () => h('tbody', ''));
  const sizeOf = (/** @type {number} */ index) => Math.min(BLOCK_ROWS, count - index * BLOCK_ROWS);
  const full = new Set();
  /** @param {number} index */
  function show(index) {
    if (!full.has(index))
      fill(
        blocks[index],
        Array.from({length: sizeOf(index)}, (_, i) => row(index * BLOCK_ROWS + i)),
      );
    full.add(index);
  }
  /** @type {(index: number, pixels: number) => void} */
  function hide(index, pixels) {
    fill(
      blocks[index],
      h('tr', {class: 'gap', 'aria-hidden': 'true'}, h('td', {style: {height: `${pixels}px`}})),
    );
    full.delete(index);
  }
  /** @param {IntersectionObserverEntry} entry */
  function update({target, isIntersecting, boundingClientRect}) {
    const index = blocks.findIndex((block) => block === target);
    if (isIntersecting) show(index);
    else if (full.has(index) && !target.contains(document.activeElement))
      hide(index, boundingClientRect.height);
  }
  const observer = new IntersectionObserver(
    (entries) => {
      const wasAtEnd = isAtEnd();
      keepingStill(
        [...full].map((index) => blocks[index]),
        () => entries.forEach(update),
      );
      // The last rows are seldom of the height that was guessed.
      if (wasAtEnd) scrollTo(scrollX, document.documentElement.scrollHeight);
    },
    {rootMargin: REACH},
  );
  blocks.forEach((block, index) => {
    if (count <= whole || Math.abs((index + 0.5) * BLOCK_ROWS - start) <= BLOCK_ROWS) show(index);
    else hide(index, sizeOf(index) * height);
    block.addEventListener('reveal', () => show(index));
    if (count > whole) observer.observe(block);
  });
  return blocks;
}
