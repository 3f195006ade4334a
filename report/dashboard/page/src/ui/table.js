// Tables that sort by any column, and listings: a table with a search field and filters.
import {counted, whole} from '../data/format.js';
import {groupBy} from '../data/project.js';
import {remember, setting} from '../data/route.js';
import {fill, h} from './dom.js';
import {empty, icon} from './parts.js';
import {virtualRows} from './virtual.js';

const ROW_HEIGHT = 44;
const collator = new Intl.Collator('en', {numeric: true});

/**
 * @template Row
 * @param {string} key
 * @param {string} label
 * @param {(row: Row) => number} value NaN where it is not known
 * @param {{show?: (value: number) => Content, style?: string}} [options]
 * @returns {Column<Row>}
 */
export function numberColumn(key, label, value, {show = whole, style = 'extra'} = {}) {
  return {
    key,
    label,
    style: `number ${style}`,
    value,
    cell: (row) => (Number.isNaN(value(row)) ? '–' : show(value(row))),
  };
}

/**
 * @template Row
 * @param {Row[]} rows
 * @param {Column<Row>} column
 * @param {boolean} isDescending
 */
function sorted(rows, column, isDescending) {
  const all = rows.map((row) => ({row, key: column.value(row)}));
  const keyed = all.filter(({key}) => !Number.isNaN(key));
  const sign = isDescending ? -1 : 1;
  keyed.sort(
    ({key: a}, {key: b}) => sign * (typeof a === 'string' ? collator.compare(a, String(b)) : a - Number(b)),
  );
  return [...keyed, ...all.filter(({key}) => Number.isNaN(key))].map(({row}) => row);
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 */
function bodies(columns, rows) {
  const cells = (/** @type {Row} */ row) =>
    columns.map((column) =>
      h('td', column.style ?? '', column.cell ? column.cell(row) : String(column.value(row))),
    );
  return virtualRows({
    count: rows.length,
    height: ROW_HEIGHT,
    row: (i) => h('tr', {'aria-rowindex': i + 2}, cells(rows[i])),
  });
}

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {string} usualOrder a column's key, after a minus sign if the largest come first
 * @param {string} [name] the setting that holds the order
 */
export function sortedTable(columns, rows, usualOrder, name = 'sort') {
  const table = h('table', {class: 'list', 'aria-rowcount': rows.length + 1});
  const columnOf = (/** @type {string} */ order) => columns.find(({key}) => key === order.replace(/^-/, ''));
  /** @type {(column: Column<Row>, order: string) => HTMLElement} */
  function heading(column, order) {
    const direction = columnOf(order) === column && (order === column.key ? 'ascending' : 'descending');
    const descendsNext = direction ? direction === 'ascending' : typeof column.value(rows[0]) === 'number';
    const click = () => {
      remember({[name]: `${descendsNext ? '-' : ''}${column.key}`});
      draw();
      table.querySelectorAll('button')[columns.indexOf(column)].focus();
    };
    return h(
      'th',
      {class: column.style, scope: 'col', 'aria-sort': direction},
      h('button', {click}, column.label, direction && icon(direction === 'ascending' ? '↑' : '↓')),
    );
  }
  function draw() {
    const order = columnOf(setting(name)) ? setting(name) : usualOrder;
    fill(table, [
      h(
        'thead',
        '',
        h(
          'tr',
          {'aria-rowindex': 1},
          columns.map((column) => heading(column, order)),
        ),
      ),
      bodies(columns, sorted(rows, columnOf(order) ?? columns[0], order.startsWith('-'))),
    ]);
  }
  draw();
  return columns.some(({style}) => style?.includes('extra')) ? withColumnSwitch(table) : table;
}

/**
 * A narrow screen starts with the main columns.
 * @param {HTMLElement} table
 */
function withColumnSwitch(table) {
  const box = h('div', '', table);
  const button = h('button', 'columns', 'All columns');
  /** @param {boolean} isWide */
  function widen(isWide) {
    box.className = isWide ? 'all-columns' : '';
    button.setAttribute('aria-pressed', String(isWide));
  }
  button.addEventListener('click', () => {
    widen(!box.className);
    remember({columns: box.className && 'all'});
  });
  widen(setting('columns') === 'all');
  return h('div', '', button, box);
}

/** @type {<Row>(filter: Filter<Row>, row: Row) => string[]} */
function valuesOf(filter, row) {
  const value = filter.value(row);
  return typeof value === 'string' ? [value] : [...new Set(value)];
}

/**
 * @template Row
 * @param {Filter<Row>} filter
 * @param {Row} row
 * @param {string} chosen
 */
function keeps(filter, row, chosen) {
  return chosen ? valuesOf(filter, row).includes(chosen) : (filter.usual?.keeps(row) ?? true);
}

/**
 * @template Row
 * @param {Filter<Row>} filter
 * @param {Row[]} rows
 * @param {() => void} redraw
 */
function filterField(filter, rows, redraw) {
  const chosen = setting(filter.key);
  const groups = groupBy(
    rows.flatMap((row) => valuesOf(filter, row)),
    (value) => value,
  );
  if (chosen && !groups.has(chosen)) groups.set(chosen, []);
  const options = [...groups].filter(([value]) => value).sort((a, b) => b[1].length - a[1].length);
  const select = h(
    'select',
    {name: filter.key},
    h('option', {value: ''}, filter.usual?.label ?? 'All'),
    options.map(([value, own]) => h('option', {value}, `${value} (${whole(own.length)})`)),
  );
  select.value = chosen;
  select.addEventListener('change', () => {
    remember({[filter.key]: select.value});
    redraw();
  });
  return h('label', 'field', h('span', '', filter.label), select);
}

/** @param {() => void} redraw */
function searchField(redraw) {
  const input = h('input', {
    type: 'search',
    name: 'q',
    value: setting('q'),
    placeholder: 'Press / to search',
    autocomplete: 'off',
  });
  let timer = 0;
  input.addEventListener('input', () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (!input.isConnected) return;
      remember({q: input.value});
      redraw();
    }, 120);
  });
  return h('label', 'field grows', h('span', '', 'Search'), input);
}

/**
 * @template Row
 * @typedef {object} Listing
 * @property {string} noun
 * @property {Row[]} rows
 * @property {Column<Row>[]} columns
 * @property {string} order as for sortedTable
 * @property {(row: Row) => string} text what is searched
 * @property {Filter<Row>[]} filters
 * @property {() => Content} [remark] shown above the table
 */

/**
 * @template Row
 * @param {Listing<Row>} listed
 */
function matching({rows, filters, text}) {
  const words = setting('q').toLowerCase().split(/\s+/).filter(Boolean);
  const chosen = filters.map((filter) => setting(filter.key));
  return rows.filter(
    (row) =>
      filters.every((filter, i) => keeps(filter, row, chosen[i])) &&
      words.every((word) => text(row).toLowerCase().includes(word)),
  );
}

/**
 * @template Row
 * @param {Listing<Row>} listed
 */
export function listing(listed) {
  const {noun, rows, columns, order, filters, remark} = listed;
  if (!rows.length) return h('section', 'card', empty(`There are no ${noun}s here.`));
  const count = h('p', {class: 'count', role: 'status'});
  const result = h('div', '');
  function redraw() {
    const kept = matching(listed);
    fill(count, [kept.length < rows.length && `${whole(kept.length)} of `, counted(rows.length, noun)]);
    fill(result, [
      remark?.(),
      kept.length ? sortedTable(columns, kept, order) : empty('Nothing matches the search and the filters.'),
    ]);
  }
  redraw();
  const fields = filters.map((filter) => filterField(filter, rows, redraw));
  return h(
    'section',
    'card',
    h('div', {class: 'filters', role: 'search'}, searchField(redraw), fields, count),
    result,
  );
}
