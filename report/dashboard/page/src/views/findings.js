import {concerns, gravity, isBug, isOpen, withShortPaths} from '../data/project.js';
import {linkTo, setting} from '../data/route.js';
import {h} from '../ui/dom.js';
import {hint, link, placeText, sourceAddress, status} from '../ui/parts.js';
import {listing} from '../ui/table.js';

/**
 * The message, with the step from the base or the baseline.
 * @param {Finding} finding
 */
export function findingText({message, previous, value, path, rule}) {
  const text = rule === 'import-cycle' ? withShortPaths(message, path) : message;
  return previous === undefined || previous === value ? text : `${text} (${previous} → ${value})`;
}

/** @param {Place & {cloneId?: string}} spot */
export function comparisonLink({cloneId, path, line}) {
  return cloneId && link(linkTo('clone', {id: cloneId, at: `${path}:${line}`}), 'Compare side by side');
}

/** @type {Column<Finding>[]} */
export const FINDING_COLUMNS = [
  {
    key: 'severity',
    label: 'Severity',
    style: 'severity',
    value: gravity,
    cell: (finding) => status(finding.severity),
  },
  {
    key: 'place',
    label: 'Finding',
    value: ({path}) => path,
    cell: (finding) => [
      h(
        'a',
        {class: 'message', href: sourceAddress(finding.path, finding.line)},
        finding.function && [h('strong', '', finding.function), ' '],
        findingText(finding),
      ),
      h('small', 'place', placeText(finding.path, finding.line), comparisonLink(finding)),
      ...(finding.related ?? []).map(({path, line, message}) =>
        h('small', 'place', h('a', {href: sourceAddress(path, line)}, placeText(path, line), `: ${message}`)),
      ),
    ],
  },
  {key: 'rule', label: 'Rule', style: 'wide extra', value: ({rule}) => rule},
  {
    key: 'state',
    label: 'State',
    style: 'narrow extra',
    value: ({state}) => state,
    cell: ({state}) => h('span', `tag ${state}`, state),
  },
];

/** @type {(project: Project, folder: string) => Content} */
export function findingsView(project, folder) {
  const rules = new Map(project.rules.map((rule) => [rule.id, rule]));
  return listing({
    noun: 'finding',
    rows: project.findings.filter((finding) => concerns(finding, folder)),
    // With no base and no baseline every finding is new, which says nothing of its age.
    columns: FINDING_COLUMNS.filter(({key}) => key !== 'state' || project.hasStates),
    order: '-severity',
    text: (finding) => `${finding.path} ${finding.function ?? ''} ${finding.rule} ${finding.message}`,
    filters: [
      {key: 'severity', label: 'Severity', value: ({severity}) => severity},
      {
        key: 'kind',
        label: 'Kind',
        value: (finding) => (isBug(finding) ? 'bugs and secrets' : 'maintainability'),
      },
      {key: 'rule', label: 'Rule', value: ({rule}) => rule},
      {
        key: 'part',
        label: 'Score part',
        value: ({rule}) => rules.get(rule)?.part?.toLowerCase() ?? '',
      },
      {key: 'language', label: 'Language', value: ({path}) => project.fileAt.get(path)?.language ?? ''},
      {
        key: 'state',
        label: 'State',
        value: ({state}) => state,
        usual: {label: 'Unsuppressed', keeps: isOpen},
      },
    ],
    remark: () => {
      const rule = rules.get(setting('rule'));
      return rule && hint(h('strong', '', rule.what), ' ', rule.why);
    },
  });
}
