// The small pieces that views share. Each states in words or a shape what its colour says.
import {gradeOf, scoreText} from '../data/format.js';
import {chosenPeriod, periodsOf} from '../data/period.js';
import {nameOf, parentOf} from '../data/project.js';
import {linkTo, linkWith} from '../data/route.js';
import {h} from './dom.js';

const SIGNS = {error: '✕', warning: '▲', note: '●', passed: '✓', failed: '✕', skipped: '–'};

/**
 * @param {Content} title
 * @param {Content} aside shown beside the title
 * @param {Content[]} content
 */
export function card(title, aside, ...content) {
  return h('section', 'card', h('div', 'card-head', h('h2', '', title), h('div', 'aside', aside)), content);
}

/** @param {Content[]} content */
export function empty(...content) {
  return h('p', 'empty', content);
}

/** @param {Content[]} content */
export function hint(...content) {
  return h('p', 'hint', content);
}

/**
 * @param {string} href
 * @param {Content[]} content
 */
export function link(href, ...content) {
  return h('a', {href}, content);
}

/** @param {string} text */
export function unseen(text) {
  return h('span', 'unseen', text);
}

/** @param {string} sign */
export function icon(sign) {
  return h('span', {class: 'icon', 'aria-hidden': 'true'}, sign);
}

/**
 * @param {keyof typeof SIGNS} kind
 * @param {string} [text]
 */
export function status(kind, text = kind) {
  return h('span', `status ${kind}`, icon(SIGNS[kind]), h('span', 'word', text));
}

/** @param {number} score */
export function grade(score) {
  return h('span', 'graded', h('span', `grade grade-${gradeOf(score)}`, gradeOf(score)), scoreText(score));
}

/**
 * @param {number} share from 0 to 100
 * @param {string} [style]
 */
export function meter(share, style = '') {
  return h('span', `meter ${style}`, h('span', {style: {width: `${share}%`}}));
}

/**
 * How a number moved. Nothing if it was not measured then.
 * @param {Measure} measure
 * @param {Summary} now
 * @param {Summary | undefined} then
 */
export function delta({key, show, sense}, now, then) {
  const step = now[key] - (then?.[key] ?? NaN);
  if (Number.isNaN(step)) return null;
  if (Math.abs(step) < 0.05) return h('span', 'delta', 'no change');
  const verdict = ['worse', '', 'better'][Math.sign(step) * sense + 1];
  const size = show === scoreText ? Math.abs(step).toFixed(1) : show(Math.abs(step));
  return h(
    'span',
    {class: `delta ${verdict}`, title: verdict},
    step > 0 ? '↑ ' : '↓ ',
    size,
    unseen(` ${verdict}`),
  );
}

/**
 * @param {string} path
 * @param {number} [line]
 */
export function sourceAddress(path, line) {
  return linkTo('source', {path, line: line ?? null});
}

/**
 * @param {string} path
 * @param {number} [line]
 */
export function placeText(path, line) {
  return [
    parentOf(path) && h('span', 'muted', `${parentOf(path)}/`),
    h('wbr', ''),
    nameOf(path),
    line ? `:${line}` : '',
  ];
}

/**
 * @param {string} path
 * @param {number} [line]
 */
export function place(path, line) {
  return h('a', {class: 'place', href: sourceAddress(path, line)}, placeText(path, line));
}

/**
 * Links that each give one setting another value.
 * @param {string} label
 * @param {string} name the setting
 * @param {{key: string, label: string}[]} options
 * @param {string} chosen
 */
export function choice(label, name, options, chosen) {
  return h(
    'div',
    {class: 'choice', role: 'group', 'aria-label': label},
    options.map((option) =>
      h(
        'a',
        {
          href: linkWith({[name]: option.key}),
          id: `${name}-${option.key}`,
          'aria-current': option.key === chosen && 'true',
        },
        option.label,
      ),
    ),
  );
}

/** @param {Project} project */
export function periodChoice(project) {
  const periods = periodsOf(project);
  return periods.length > 1 && choice('Period', 'period', periods, chosenPeriod(project).key);
}

/**
 * @param {string} label
 * @param {Content} value
 * @param {Content} [remark]
 * @param {string} [href]
 */
export function stat(label, value, remark, href) {
  return h(
    href ? 'a' : 'div',
    {class: 'stat', href},
    h('span', 'label', label),
    h('strong', '', value),
    remark,
  );
}
