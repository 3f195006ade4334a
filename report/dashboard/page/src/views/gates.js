import {scoreText, spelledOut} from '../data/format.js';
import {h} from '../ui/dom.js';
import {card, empty, hint, status} from '../ui/parts.js';

const EXACT = new Intl.NumberFormat('en', {maximumFractionDigits: 2});

/** @param {Gate} gate */
function bounds({min, max, remark}) {
  const parts = [
    min !== undefined && `at least ${EXACT.format(min)}`,
    max !== undefined && `at most ${EXACT.format(max)}`,
    remark,
  ];
  return parts.filter(Boolean).join(', ');
}

/** @param {Gate} gate */
function gateItem(gate) {
  const subject = [
    spelledOut(gate.metric),
    gate.scope === 'change' && ' of the change',
    gate.metric === 'duplication_percent' && ', among the lines that are checked for copies',
    gate.paths && ` in ${gate.paths.join(', ')}`,
  ];
  return h(
    'li',
    '',
    status(gate.status),
    h(
      'span',
      '',
      subject,
      gate.value !== null && [': ', h('strong', '', EXACT.format(gate.value))],
      h('small', '', bounds(gate)),
    ),
  );
}

/** @param {Project} project */
export function gateList({gates, hasStates}) {
  if (!gates.length) return empty('The rule file sets no gates.');
  const failsOnAll = gates.some(
    (gate) => gate.status === 'failed' && ['errors', 'warnings'].includes(gate.metric),
  );
  return [
    h('ul', 'gates', gates.map(gateItem)),
    failsOnAll &&
      !hasStates &&
      hint('Every finding counts here. After “assay baseline”, only new and worse ones do.'),
  ];
}

/** @param {Project} project */
function diskNotices({points}) {
  const [head, disk] = points.slice(-2);
  if (disk?.commit !== '') return [];
  const scores = `The score is ${scoreText(disk.summary.score)} here and ${scoreText(head.summary.score)} at ${head.commit.slice(0, 8)}.`;
  return [
    `This page takes in work that is not committed, or other tools’ findings. ${scores} Changes end at the files on disk.`,
  ];
}

/**
 * What the run could not take in, which every number on the page depends on.
 * @param {Project} project
 */
export function noticeCard(project) {
  const lines = [...(project.notices ?? []), ...diskNotices(project)].map((notice) =>
    h('p', 'place', notice),
  );
  return lines.length > 0 && card(status('warning', 'Notices'), null, lines);
}
