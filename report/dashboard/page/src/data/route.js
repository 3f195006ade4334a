// All that a view shows is in the URL: #/findings?folder=src&rule=duplicate-code

/** The settings that follow the reader from view to view. */
const LASTING = ['folder', 'owner', 'period'];

export function currentView() {
  return location.hash.replace(/^#\/?/, '').split('?')[0];
}

function currentSettings() {
  const start = location.hash.indexOf('?');
  return new URLSearchParams(start < 0 ? '' : location.hash.slice(start));
}

/** @param {string} key */
export function setting(key) {
  return currentSettings().get(key) ?? '';
}

/**
 * @param {string} view
 * @param {Settings} settings the empty ones are left out
 */
function address(view, settings) {
  const given = Object.entries(settings).filter(([, value]) => value !== null && value !== '');
  const query = new URLSearchParams(given.map(([key, value]) => [key, String(value)])).toString();
  return `#/${view}${query && '?'}${query.replaceAll('%2F', '/')}`;
}

/**
 * @param {string} view
 * @param {Settings} [settings]
 */
export function linkTo(view, settings) {
  return address(view, {...Object.fromEntries(LASTING.map((key) => [key, setting(key)])), ...settings});
}

/**
 * The present view with some settings changed.
 * @param {Settings} changes
 */
export function linkWith(changes) {
  return address(currentView(), {...Object.fromEntries(currentSettings()), ...changes});
}

/**
 * Notes in the URL what a view has changed by itself.
 * @param {Settings} changes
 */
export function remember(changes) {
  history.replaceState(history.state, '', linkWith(changes));
}
