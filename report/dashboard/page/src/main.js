// Unpacks the report, and draws the view that the URL names.
import {unpack} from './data/load.js';
import {indexReport} from './data/project.js';
import {currentView, linkTo, setting} from './data/route.js';
import {fill, h, visible} from './ui/dom.js';
import {onKey} from './ui/keys.js';
import {empty, link} from './ui/parts.js';
import {applyTheme, breadcrumbs, footer, header, prefersDark, sameViewOf} from './ui/shell.js';
import {changeView} from './views/change.js';
import {cloneView, clonesView} from './views/clones.js';
import {dependenciesView} from './views/dependencies.js';
import {filesView, functionsView, skippedView} from './views/files.js';
import {findingsView} from './views/findings.js';
import {foldersView} from './views/folders.js';
import {overviewView} from './views/overview.js';
import {prioritiesView} from './views/priorities.js';
import {sourceView} from './views/source.js';
import {mapView} from './views/treemap.js';
import {trendsView} from './views/trends.js';

/**
 * @typedef {object} View
 * @property {string} key
 * @property {string} label
 * @property {(project: Project, folder: string) => Content | Promise<Content>} draw
 * @property {string} [under] the tab that it belongs to, if it has none of its own
 * @property {(project: Project) => unknown} [needs]
 */

/** @type {View[]} */
const VIEWS = [
  {key: 'change', label: 'Change', draw: changeView, needs: (project) => project.change},
  {key: 'overview', label: 'Overview', draw: overviewView},
  {key: 'priorities', label: 'Fix first', draw: prioritiesView},
  {key: 'trends', label: 'Trends', draw: trendsView, needs: (project) => project.history},
  {key: 'folders', label: 'Folders', draw: foldersView},
  {key: 'map', label: 'Map', draw: mapView},
  {key: 'findings', label: 'Findings', draw: findingsView},
  {key: 'files', label: 'Files', draw: filesView},
  {key: 'functions', label: 'Functions', draw: functionsView},
  {key: 'clones', label: 'Clones', draw: clonesView},
  {key: 'dependencies', label: 'Dependencies', draw: dependenciesView},
  {key: 'source', label: 'Source', draw: sourceView, under: 'files'},
  {key: 'skipped', label: 'Files left out', draw: skippedView, under: 'files'},
  {key: 'clone', label: 'Clone', draw: cloneView, under: 'clones'},
];

/**
 * @param {Project} project
 * @param {View | undefined} view
 * @param {string} folder
 * @returns {Promise<Content>}
 */
async function contentOf(project, view, folder) {
  const home = link('#/', 'Go to the start.');
  if (!view) return empty(`This report has no view “${currentView()}”. `, home);
  if (!project.summaryAt.has(folder)) return empty(`This report has no folder “${folder}”. `, home);
  return [
    h('h1', 'unseen', view.label),
    folder && !view.under && breadcrumbs(project, folder, sameViewOf),
    await view.draw(project, folder),
  ];
}

/**
 * Puts the reader where they were, or where the link leads.
 * @param {HTMLElement} main
 * @param {string | undefined} focused the id of what had the focus
 * @param {number | undefined} scrolled
 */
function settle(main, focused, scrolled) {
  const target = main.querySelector('.target');
  document.querySelector('.tabs [aria-current]')?.scrollIntoView({inline: 'center', block: 'nearest'});
  (document.getElementById(focused ?? '') ?? main).focus();
  if (scrolled === undefined && target) target.scrollIntoView();
  else scrollTo(0, scrolled ?? 0);
  dispatchEvent(new Event('drawn'));
}

/**
 * @param {Project} project
 * @param {number} [scrolled]
 */
async function draw(project, scrolled) {
  const views = VIEWS.filter((view) => !view.needs || view.needs(project));
  const view = views.find(({key}) => key === (currentView() || views[0].key));
  const [address, folder, focused] = [location.hash, setting('folder'), document.activeElement?.id];
  const main = h('main', {tabindex: -1, 'data-view': view?.key}, await contentOf(project, view, folder));
  if (address !== location.hash) return;
  const {key, label, under} = view ?? views[0];
  const addressOf = under ? (/** @type {string} */ path) => linkTo(under, {folder: path}) : sameViewOf;
  const tabs = views.filter((other) => !other.under);
  const top = header(project, tabs, {tab: under ?? key, folder, addressOf}, () => draw(project, scrollY));
  for (const old of document.querySelectorAll('body > :not(script)')) old.remove();
  document.body.prepend(top, main, footer(project));
  document.title = visible([setting('path') || label, folder, project.project].filter(Boolean).join(' · '));
  settle(main, focused, scrolled);
}

async function start() {
  applyTheme();
  const project = indexReport(await unpack(0));
  history.scrollRestoration = 'manual';
  addEventListener('click', () => history.replaceState({scrolled: scrollY}, ''), {capture: true});
  addEventListener('hashchange', () => draw(project, history.state?.scrolled));
  addEventListener('keydown', onKey);
  prefersDark.addEventListener('change', () => {
    applyTheme();
    draw(project, scrollY);
  });
  await draw(project);
}

start().catch((error) => {
  const advice =
    'The file may be cut short, or the browser older than 2023. Write it again with assay, or try another browser. ' +
    'Past about 50 million lines, write a page for each folder.';
  fill(document.body, h('main', '', empty(`The report cannot be read (${error}). ${advice}`)));
});
