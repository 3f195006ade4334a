// The list beside a file's source.
import {counted} from '../data/format.js';
import {gravity, groupBy} from '../data/project.js';
import {linkTo} from '../data/route.js';
import {h} from '../ui/dom.js';
import {link, sourceAddress, status, unseen} from '../ui/parts.js';

const MOST_OUTLINED = 40;

/**
 * The end of a qualified name, from the last part that is a name of its own.
 * @param {string} name
 */
function lastName(name) {
  const parts = name.split(/\.|::/);
  return parts
    .slice(
      Math.max(
        parts.findLastIndex((part) => !part.startsWith('<')),
        0,
      ),
    )
    .join('.');
}

/**
 * The findings and the hardest functions, as a way around the file.
 * @param {SourceFile} file
 */
export function outline(file) {
  const places = [
    ...groupBy(
      file.findings.toSorted((a, b) => gravity(b) - gravity(a)),
      ({line}) => line,
    ).values(),
  ];
  const functions = file.functions.toSorted((a, b) => b.cognitive - a.cognitive).slice(0, MOST_OUTLINED);
  /** @type {(list: string, line: number, ...content: Content[]) => HTMLElement} */
  const entry = (list, line, ...content) =>
    h('li', '', h('a', {href: sourceAddress(file.path, line), id: `${list}-${line}`}, content));
  return h(
    'aside',
    {class: 'card outline', 'aria-label': 'Outline'},
    h('h2', '', counted(file.findings.length, 'finding')),
    h(
      'ul',
      '',
      places
        .slice(0, MOST_OUTLINED)
        .map(([first, ...more]) =>
          entry(
            'finding',
            first.line,
            status(first.severity),
            h(
              'span',
              'name',
              first.function ? lastName(first.function) : `line ${first.line}`,
              h('small', '', first.rule, more.length > 0 && ` and ${more.length} more`),
            ),
          ),
        ),
    ),
    places.length > MOST_OUTLINED && link(linkTo('findings', {q: file.path}), 'All of them'),
    functions.length > 0 && h('h2', '', 'Hardest functions'),
    h(
      'ul',
      '',
      functions.map((item) =>
        entry(
          'function',
          item.line,
          h('span', 'name', lastName(item.qualified_name)),
          h('span', 'muted', unseen('cognitive '), String(item.cognitive)),
        ),
      ),
    ),
  );
}
