// The page of `assay serve`. Each view is made when it is first shown, and then keeps its state.
import {fill, h} from '../ui/dom.js';
import {card, empty, hint, link} from '../ui/parts.js';
import {applyTheme, prefersDark} from '../ui/shell.js';
import {hasToken, keepToken, latestOnly, send} from './api.js';
import {finder} from './finder.js';
import {field, form, showIn} from './output.js';
import {scratchPad} from './scratch.js';

/** It reviews anew each time that it is shown, and stays at the same view. */
function dashboard() {
  const place = h('div', 'framed');
  const nextSignal = latestOnly();
  let [address, view] = ['', ''];
  place.addEventListener('shown', () => {
    view = place.querySelector('iframe')?.contentWindow?.location.hash ?? view;
    fill(place, empty('Reviewing the project and its history…'));
    showIn(place, async () => {
      const page = await (await send('v1/dashboard', {signal: nextSignal()})).blob();
      URL.revokeObjectURL(address);
      address = URL.createObjectURL(page);
      return h('iframe', {title: 'Dashboard', src: address + view});
    });
  });
  return place;
}

/** @type {{key: string, label: string, make: () => HTMLElement}[]} */
const VIEWS = [
  {
    key: 'search',
    label: 'Search',
    make: () => finder(new URLSearchParams(location.hash.split('?')[1]).get('q') ?? ''),
  },
  {key: 'scratch', label: 'Scratch pad', make: scratchPad},
  {key: 'dashboard', label: 'Dashboard', make: dashboard},
];
/** @type {Map<string, HTMLElement>} */
const made = new Map();
const [tabs, main] = [h('nav', {class: 'tabs', 'aria-label': 'Views'}), h('main', '')];

/** @param {Content} note */
function askForToken(note) {
  const token = h('input', {type: 'password', required: '', autocomplete: 'off', autofocus: ''});
  const enter = () => {
    keepToken(token.value);
    draw();
  };
  made.clear();
  fill(
    main,
    card(
      'Token',
      null,
      hint(note),
      form('filters', enter, field('Token', token), h('button', 'action', 'Open')),
    ),
  );
}

function draw() {
  const given = new URLSearchParams(location.hash.slice(1)).get('token');
  if (given) {
    keepToken(given);
    history.replaceState(null, '', location.pathname);
  }
  const view = VIEWS.find(({key}) => location.hash.startsWith(`#${key}`)) ?? VIEWS[0];
  const links = VIEWS.map(({key, label}) =>
    h(
      'a',
      {href: `#${key}`, 'aria-current': key === view.key && 'page', click: () => key === view.key && draw()},
      label,
    ),
  );
  fill(tabs, [h('h1', 'project', 'assay'), links, h('span', 'spacer'), link('docs', 'API')]);
  if (!hasToken()) return askForToken('The server printed it when it started, or took it from ASSAY_TOKEN.');
  if (made.size === 0) main.replaceChildren();
  if (!made.has(view.key)) made.set(view.key, main.appendChild(view.make()));
  for (const [key, element] of made) element.hidden = key !== view.key;
  made.get(view.key)?.dispatchEvent(new Event('shown'));
}

applyTheme();
prefersDark.addEventListener('change', () => applyTheme());
addEventListener('storage', () => applyTheme()); // the dashboard has the switch
addEventListener('hashchange', draw);
addEventListener('token-refused', () =>
  askForToken('The server refused that token. It may have been restarted.'),
);
fill(document.body, [h('header', '', tabs), main]);
draw();
