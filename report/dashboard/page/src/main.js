// Unpacks the report, and draws the view that the URL names.
import {unpack} from './data/load.js';
import {narrowToOwner} from './data/owners.js';
import {indexReport} from './data/project.js';
import {currentView, linkTo, setting} from './data/route.js';
import {fill, h, visible} from './ui/dom.js';
import {bookmarkOf, settle} from './ui/focus.js';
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
import {ownersView} from './views/owners.js';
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
 * @property {boolean} [isOfAll] it takes no notice of the chosen owner
 */

/** @type {View[]} */
const VIEWS = [
  {key: 'change', label: 'Change', draw: changeView, needs: (project) => project.change},
  {key: 'overview', label: 'Overview', draw: overviewView},
  {key: 'priorities', label: 'Fix first', draw: prioritiesView},
  {key: 'trends', label: 'Trends', draw: trendsView, needs: (project) => project.history},
  {key: 'folders', label: 'Folders', draw: foldersView, needs: (project) => project.folders.length},
  {
    key: 'owners',
    label: 'Owners',
    draw: ownersView,
    needs: (project) => project.owners.length,
    isOfAll: true,
  },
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
 * @param {Project} whole
 * @param {View | undefined} view
 * @param {string} folder
 * @returns {Promise<Content>}
 */
async function contentOf(whole, view, folder) {
  const home = link('#/', 'Go to the start.');
  const project = setting('owner') && !view?.isOfAll ? narrowToOwner(whole, setting('owner')) : whole;
  if (!view) return empty(`This report has no view “${currentView()}”. `, home);
  if (!project) return empty(`This report has no owner “${setting('owner')}”. `, home);
  if (!project.summaryAt.has(folder)) return empty(`This report has no folder “${folder}”. `, home);
  return [
    h('h1', 'unseen', view.label),
    folder && !view.under && !view.isOfAll && breadcrumbs(project, folder, sameViewOf),
    await view.draw(project, folder),
  ];
}

/**
 * @param {Project} project
 * @param {import('./ui/focus.js').Bookmark} [bookmark]
 */
async function draw(project, bookmark) {
  const owner = setting('owner');
  const views = VIEWS.filter(
    (view) => !view.needs || view.needs(owner ? {...project, folders: []} : project),
  );
  const view = views.find(({key}) => key === (currentView() || views[0].key));
  const [address, folder, focused] = [location.hash, setting('folder'), document.activeElement?.id];
  const main = h('main', {tabindex: -1, 'data-view': view?.key}, await contentOf(project, view, folder));
  if (address !== location.hash) return;
  const {key, label, under} = view ?? views[0];
  const addressOf = under ? (/** @type {string} */ path) => linkTo(under, {folder: path}) : sameViewOf;
  const tabs = views.filter((other) => !other.under);
  const top = header(project, tabs, {tab: under ?? key, folder, addressOf}, () =>
    draw(project, {scrolled: scrollY}),
  );
  for (const old of document.querySelectorAll('body > :not(script)')) old.remove();
  document.body.prepend(top, main, footer(project));
  document.title = visible(
    [setting('path') || label, folder, owner, project.project].filter(Boolean).join(' · '),
  );
  settle(main, focused, bookmark);
  dispatchEvent(new Event('drawn'));
}

async function start() {
  applyTheme();
  const project = indexReport(await unpack(0));
  history.scrollRestoration = 'manual';
  addEventListener('click', ({target}) => history.replaceState(bookmarkOf(target), ''), {capture: true});
  addEventListener('hashchange', () => draw(project, history.state ?? undefined));
  addEventListener('keydown', onKey);
  prefersDark.addEventListener('change', () => {
    applyTheme();
    draw(project, {scrolled: scrollY});
  });
  await draw(project);
}

start().catch((error) => {
  const advice =
    'The file may be cut short, or the browser older than 2023. Write it again with assay, or try another browser. ' +
    'Past about 50 million lines, write a page for each folder.';
  fill(document.body, h('main', '', empty(`The report cannot be read (${error}). ${advice}`)));
});
