// What stands around every view: the project, the verdict, the folder in view, the tabs and the theme.
import {counted, dayText, scopeText} from '../data/format.js';
import {isInside, nameOf, parentOf} from '../data/project.js';
import {linkTo, linkWith, setting} from '../data/route.js';
import {h} from './dom.js';
import {icon, link, status} from './parts.js';

const THEME_KEY = 'assay-theme';
export const prefersDark = matchMedia('(prefers-color-scheme: dark)');

/** @param {string} [theme] to keep from now on */
export function applyTheme(theme) {
  try {
    if (theme) localStorage.setItem(THEME_KEY, theme);
    theme = localStorage.getItem(THEME_KEY) ?? undefined;
  } catch {
    // A sandboxed page has no storage, and the choice then lasts until it is closed.
  }
  document.documentElement.dataset.theme = theme ?? (prefersDark.matches ? 'dark' : 'light');
}

/** @param {() => void} redraw */
function themeButton(redraw) {
  const other = document.documentElement.dataset.theme === 'dark' ? 'light' : 'dark';
  const click = () => {
    applyTheme(other);
    redraw();
  };
  const label = `Switch to the ${other} theme`;
  return h('button', {class: 'plain', id: 'theme', 'aria-label': label, title: label, click}, icon('◐'));
}

/**
 * A key changes a closed box at once. That is only looking, until Enter.
 * @param {HTMLSelectElement} select
 * @param {(value: string) => void} choose
 */
function onChoice(select, choose) {
  const first = select.value;
  let isByKey = false;
  select.addEventListener('keydown', ({key}) => {
    if (key === 'Enter' && select.value !== first) choose(select.value);
    isByKey = true;
    setTimeout(() => (isByKey = false));
  });
  select.addEventListener('change', () => isByKey || choose(select.value));
  select.addEventListener('blur', () => (select.value = first));
}

/** @param {string} owner */
function ownerTag(owner) {
  return h('span', 'scope', h('strong', '', owner), link(linkWith({owner: null}), 'Show everyone’s'));
}

/**
 * Offers the way up and the way down, since a project may have thousands of folders.
 * @param {Project} project
 * @param {string} folder
 * @param {(folder: string) => string} addressOf
 */
function folderField(project, folder, addressOf) {
  const isNear = (/** @type {string} */ path) =>
    [folder, parentOf(folder)].includes(parentOf(path)) ||
    parentOf(parentOf(path)) === folder ||
    isInside(folder, path);
  const paths = project.folders
    .map(({path}) => path)
    .filter(isNear)
    .filter((path) => !project.scope.some((own) => isInside(`${own}/`, path) && project.scope.length === 1));
  if (folder && !paths.includes(folder)) paths.unshift(folder);
  const select = h(
    'select',
    {id: 'folder'},
    h('option', {value: ''}, project.scope.length ? `All of ${scopeText(project)}` : 'Whole project'),
    paths.map((value) => h('option', {value}, value)),
  );
  select.value = folder;
  onChoice(select, (value) => location.assign(addressOf(value)));
  return h('label', 'scope', h('span', '', 'Folder'), select);
}

/**
 * The folders on the way to `folder`, each a link.
 * @param {Project} project
 * @param {string} folder
 * @param {(folder: string) => string} addressOf
 */
export function breadcrumbs(project, folder, addressOf) {
  const paths = [];
  for (let path = folder; path; path = parentOf(path)) paths.unshift(path);
  return h(
    'nav',
    {class: 'crumbs', 'aria-label': 'Folders above'},
    link(addressOf(''), project.project),
    paths
      .filter((path) => project.summaryAt.has(path))
      .map((path) => [icon('/'), link(addressOf(path), nameOf(path))]),
  );
}

/** @param {string} folder */
export function sameViewOf(folder) {
  return linkWith({folder, from: null, to: null});
}

/**
 * @param {Project} project
 * @param {{key: string, label: string}[]} tabs
 * @param {{tab: string, folder: string, addressOf: (folder: string) => string}} at
 * @param {() => void} redraw
 */
export function header(project, tabs, at, redraw) {
  const head = project.history?.points.at(-1);
  return h(
    'header',
    '',
    h('button', {class: 'skip', click: () => document.querySelector('main')?.focus()}, 'Skip to the content'),
    h(
      'div',
      'bar',
      h('a', {class: 'project', href: '#/'}, project.project),
      h(
        'span',
        'verdict',
        project.passed ? status('passed', 'Gates passed') : status('failed', 'Gates failed'),
      ),
      head && h('span', 'muted extra', h('code', '', head.commit.slice(0, 8)), ` ${dayText(head.date)}`),
      h('span', 'spacer'),
      setting('owner')
        ? ownerTag(setting('owner'))
        : project.folders.length > 0 && folderField(project, at.folder, at.addressOf),
      themeButton(redraw),
    ),
    h(
      'nav',
      {class: 'tabs', 'aria-label': 'Views'},
      tabs.map(({key, label}) =>
        h('a', {href: linkTo(key), 'aria-current': key === at.tab && 'page'}, label),
      ),
    ),
  );
}

/** @param {Project} project */
export function footer(project) {
  const key = (/** @type {string} */ name) => h('kbd', '', name);
  return h(
    'footer',
    '',
    h('span', '', `assay ${project.tool.version}`),
    project.unreviewed.length > 0 &&
      link(linkTo('skipped'), `${counted(project.unreviewed.length, 'file')} not reviewed`),
    project.skipped.length > 0 &&
      link(linkTo('skipped'), `${counted(project.skipped.length, 'file')} left out`),
    h(
      'span',
      'extra',
      key('/'),
      ' search ',
      key('['),
      key(']'),
      ' views ',
      key('j'),
      key('k'),
      ' next and previous item',
      project.change && [' ', key('n'), key('p'), ' next and previous edit'],
    ),
  );
}
