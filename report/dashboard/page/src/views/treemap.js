// The map: each file a tile, sized by its code and coloured by a measure. A folder zooms in.
import {counted, duration, percent, whole} from '../data/format.js';
import {groupBy, isInside, largest, nameOf, parentOf, stepTowards, sum} from '../data/project.js';
import {linkWith, setting} from '../data/route.js';
import {fill, h, onWidth} from '../ui/dom.js';
import {card, choice, empty, link, sourceAddress, unseen} from '../ui/parts.js';
import {chooseTests} from '../ui/tests.js';

/**
 * @typedef {{path: string, files: SourceFile[], children?: Tile[]}} Tile
 * @typedef {import('d3-hierarchy').HierarchyRectangularNode<Tile>} Placed
 * @typedef {object} Colouring
 * @property {string} key
 * @property {string} label
 * @property {string} meaning
 * @property {(files: SourceFile[]) => number} value NaN if it is not known
 * @property {(value: number) => string} show
 * @property {number[]} steps where the second to fifth colours start
 * @property {boolean} [isMoreBetter] the steps then fall
 * @property {(project: Project) => unknown} [needs]
 */

const TITLE_HEIGHT = 20;
/** A smaller folder is one tile, which also bounds the number of tiles. */
const LEAST_OPEN = {width: 56, height: 48};
const LEAST_SIDE = 2;
const SEEN_ONLY = {'aria-hidden': 'true'};

const codeOf = (/** @type {SourceFile[]} */ files) => sum(files, (file) => file.lines.code);

/** @param {SourceFile[]} files */
function coveredShare(files) {
  const measured = files.flatMap(({coverage}) => coverage ?? []);
  return (
    (100 * sum(measured, ({covered}) => covered)) /
    sum(measured, ({covered, uncovered}) => covered + uncovered)
  );
}

/** @type {Colouring[]} */
const COLOURINGS = [
  {
    key: 'complexity',
    label: 'Complexity',
    meaning: 'Cognitive complexity of the worst function',
    steps: [10, 25, 50, 100],
    show: whole,
    value: (files) => largest(files, (file) => file.max_cognitive),
  },
  {
    key: 'debt',
    label: 'Debt density',
    meaning: 'Debt per 1,000 code lines',
    steps: [30, 120, 300, 600],
    show: duration,
    value: (files) => (1000 * sum(files, (file) => file.debt_minutes)) / codeOf(files),
  },
  {
    key: 'duplication',
    label: 'Duplication',
    meaning: 'Duplicated lines',
    steps: [1, 5, 15, 30],
    show: percent,
    value: (files) => (100 * sum(files, (file) => file.duplicated_lines)) / codeOf(files),
  },
  {
    key: 'findings',
    label: 'Findings',
    meaning: 'Findings',
    steps: [1, 5, 15, 40],
    show: whole,
    value: (files) => sum(files, (file) => file.findings.length),
  },
  {
    key: 'heat',
    label: 'Hotspots',
    meaning: 'Complexity times recent change, of 100',
    steps: [1, 5, 20, 50],
    show: whole,
    value: (files) => largest(files, (file) => file.heat),
    needs: (project) => project.hotspots.length,
  },
  {
    key: 'coverage',
    label: 'Coverage',
    meaning: 'Covered by tests',
    steps: [95, 80, 60, 30],
    show: percent,
    isMoreBetter: true,
    value: coveredShare,
    needs: (project) => project.hasCoverage,
  },
];

/**
 * A folder that holds only one other is merged with it.
 * @param {string} path
 * @param {SourceFile[]} files
 * @returns {Tile}
 */
function tileOf(path, files) {
  if (files[0].path === path) return {path, files};
  const children = [...groupBy(files, (file) => stepTowards(path, file.path))].map(([part, own]) =>
    tileOf(part, own),
  );
  return children.length === 1 && children[0].children ? children[0] : {path, files, children};
}

/**
 * @param {Placed} node
 * @param {Colouring} colouring
 * @returns {Content}
 */
function drawTile(node, colouring) {
  const {path, files} = node.data;
  const [width, height] = [node.x1 - node.x0, node.y1 - node.y0];
  if (Math.min(width, height) < LEAST_SIDE) return null;
  const value = colouring.value(files);
  const reading = Number.isNaN(value) ? 'not measured' : colouring.show(value);
  const label = `${path}: ${counted(codeOf(files), 'code line')}. ${colouring.meaning}: ${reading}`;
  const name = path.slice(node.parent?.data.path.length).replace(/^\//, '') + (node.children ? '/' : '');
  const attributes = {
    href: node.children ? linkWith({folder: path, owner: null}) : sourceAddress(path),
    title: label,
    tabindex: node.depth > 1 && -1,
    style: {left: `${node.x0}px`, top: `${node.y0}px`, width: `${width}px`, height: `${height}px`},
  };
  if (isOpen(node))
    return [
      h('a', {...attributes, class: 'tile open'}, unseen(label), h('div', SEEN_ONLY, name)),
      node.children?.map((child) => drawTile(child, colouring)),
    ];
  return h(
    'a',
    {...attributes, class: `tile ${heatClass(colouring, value)}`},
    unseen(label),
    h(
      'div',
      SEEN_ONLY,
      captionOf(name, value === 0 && !colouring.isMoreBetter ? '' : reading, width, height),
    ),
  );
}

/** @param {Placed} node */
function isOpen(node) {
  return node.children && node.x1 - node.x0 >= LEAST_OPEN.width && node.y1 - node.y0 >= LEAST_OPEN.height;
}

/** @type {(colouring: Colouring, value: number) => string} */
function heatClass({steps, isMoreBetter}, value) {
  return Number.isNaN(value)
    ? 'heat-unknown'
    : `heat-${steps.filter((step) => (isMoreBetter ? value < step : value >= step)).length}`;
}

/** @type {(name: string, reading: string, width: number, height: number) => Content} */
function captionOf(name, reading, width, height) {
  return width >= 44 && [height >= 20 && h('span', '', name), height >= 36 && h('small', '', reading)];
}

/** @param {Colouring} colouring */
function legend({meaning, steps, show, isMoreBetter}) {
  const [best, others] = isMoreBetter ? ['from', 'under'] : ['under', 'from'];
  const ranges = [`${best} ${show(steps[0])}`, ...steps.map((step) => `${others} ${show(step)}`)];
  return h(
    'div',
    'legend',
    h('strong', '', meaning),
    ranges.map((text, heat) => h('span', '', h('i', `heat-${heat}`), text)),
    isMoreBetter && h('span', '', h('i', 'heat-unknown'), 'not measured'),
  );
}

/**
 * The nearest folder above that holds more.
 * @type {(project: Project, folder: string) => string}
 */
function wider({summaryAt}, folder) {
  let above = parentOf(folder);
  while (above && !(Number(summaryAt.get(above)?.files) > Number(summaryAt.get(folder)?.files)))
    above = parentOf(above);
  return above;
}

/** @type {(project: Project, folder: string) => Content} */
export function mapView(project, folder) {
  const tests = chooseTests(project, folder);
  const files = tests.files.filter((file) => isInside(file.path, folder) && file.lines.code > 0);
  if (!files.length) return card('Map', null, empty('There is no code here.'));
  const offered = COLOURINGS.filter(({needs}) => !needs || needs(project));
  const colouring = offered.find(({key}) => key === setting('colour')) ?? offered[0];
  const root = d3
    .hierarchy(tileOf(folder, files))
    .sum((tile) => (tile.children ? 0 : codeOf(tile.files)))
    .sort((a, b) => Number(b.value) - Number(a.value));
  const map = h('div', {class: 'map', role: 'group', 'aria-label': 'Files and folders'});
  onWidth(map, (width) => {
    const layout = /** @type {import('d3-hierarchy').TreemapLayout<Tile>} */ (d3.treemap());
    layout.size([width, map.clientHeight]).round(true).paddingInner(2);
    layout.paddingOuter((node) => (node.depth ? 3 : 0)).paddingTop((node) => (node.depth ? TITLE_HEIGHT : 0));
    fill(
      map,
      layout(root).children?.map((node) => drawTile(node, colouring)),
    );
  });
  return card(
    folder
      ? [nameOf(folder), ' ', h('small', '', link(linkWith({folder: wider(project, folder)}), 'Zoom out'))]
      : 'Sized by code lines',
    [tests.control, choice('Colour by', 'colour', offered, colouring.key)],
    legend(colouring),
    map,
  );
}
