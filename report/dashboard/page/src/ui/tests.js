// Tests can be most of a project's lines, so the pictures of it leave them out until they are asked for.
import {isInside} from '../data/project.js';
import {setting} from '../data/route.js';
import {choice} from './parts.js';

const OPTIONS = [
  {key: 'hidden', label: 'Without tests'},
  {key: 'shown', label: 'With tests'},
];

/**
 * The files to draw, of the whole project, and the control if there is anything to choose in the folder.
 * @param {Project} project
 * @param {string} folder
 */
export function chooseTests({files}, folder) {
  const own = files.filter(({path}) => isInside(path, folder));
  const hasOnlyTests = own.every(({test}) => test);
  const areShown = hasOnlyTests || setting('tests') === 'shown';
  const isMixed = !hasOnlyTests && own.some(({test}) => test);
  return {
    files: areShown ? files : files.filter(({test}) => !test),
    control: isMixed && choice('Tests', 'tests', OPTIONS, OPTIONS[Number(areShown)].key),
  };
}
