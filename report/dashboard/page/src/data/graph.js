// Imports between files, gathered into imports between a screenful of folders.
import {groupBy, isInside, parentOf, stepTowards, sum} from './project.js';

const MOST_GROUPS = 26;
/** Fewer folders than this show too little, so the files are shown instead. */
const LEAST_GROUPS = 4;
/** A group with less of the code than this is not worth opening. */
const LEAST_SHARE = 0.2;

/**
 * A folder, only the files directly in one (`loose`), or one file.
 * @typedef {{path: string, kind: 'folder' | 'loose' | 'file', files: SourceFile[]}} Group
 * @typedef {Group & {key: string, uses: Map<Linked, Import[]>, users: Set<Linked>}} Linked
 */

/** @type {(file: SourceFile) => Group} */
function alone(file) {
  return {path: file.path, kind: 'file', files: [file]};
}

/**
 * The rest of the project, divided where the way to each file leaves the way to the folder.
 * @type {(folder: string, files: SourceFile[]) => Group[]}
 */
function surroundings(folder, files) {
  const branchOf = (/** @type {SourceFile} */ {path}) => {
    let shared = parentOf(folder);
    while (!isInside(path, shared)) shared = parentOf(shared);
    return parentOf(path) === shared ? shared : stepTowards(shared, path);
  };
  const branches = groupBy(
    files.filter(({path}) => !isInside(path, folder)),
    branchOf,
  );
  return [...branches].map(([path, own]) => ({
    path,
    kind: isInside(folder, path) ? 'loose' : 'folder',
    files: own,
  }));
}

/**
 * @param {Group} group
 * @returns {Group[]}
 */
function open({path, files}) {
  const parts = groupBy(files, (file) =>
    parentOf(file.path) === path ? path : stepTowards(path, file.path),
  );
  const isDivided = parts.size > 1;
  return [...parts].map(([part, own]) => ({
    path: part,
    kind: part === path && isDivided ? 'loose' : 'folder',
    files: own,
  }));
}

/** @param {Group} group */
function hasFolders({path, files}) {
  return files.some((file) => parentOf(file.path) !== path);
}

/** @param {{files: SourceFile[]}} group */
function size({files}) {
  return sum(files, (file) => file.lines.code);
}

/**
 * Opens the largest groups for as long as the result fits.
 * @param {Group} whole
 */
function divide(whole) {
  const least = size(whole) * LEAST_SHARE;
  let groups = open(whole);
  for (;;) {
    const room = groups.length === 1 ? Infinity : MOST_GROUPS - groups.length + 1;
    const large = groups.filter((group) => hasFolders(group) && size(group) >= least);
    const next = large.sort((a, b) => size(b) - size(a)).find((group) => open(group).length <= room);
    if (!next) return groups;
    groups = [...groups.filter((group) => group !== next), ...open(next)];
  }
}

/**
 * @param {Group[]} groups
 * @param {Import[]} imports
 */
function connect(groups, imports) {
  /** @type {Linked[]} */
  const nodes = groups.map((group) => ({
    ...group,
    key: group.path || '.',
    uses: new Map(),
    users: new Set(),
  }));
  const nodeOf = new Map(nodes.flatMap((node) => node.files.map((file) => [file.path, node])));
  for (const edge of imports) {
    const from = nodeOf.get(edge.from);
    const to = nodeOf.get(edge.to);
    if (!from || !to || from === to) continue;
    if (!from.uses.has(to)) from.uses.set(to, []);
    from.uses.get(to)?.push(edge);
    to.users.add(from);
  }
  return nodes.filter((node) => node.uses.size + node.users.size > 0);
}

/**
 * Whether the file needs the other in order to load.
 * @param {Import} edge
 */
export function binds(edge) {
  return !edge.type_only && !edge.deferred;
}

/**
 * What is used comes before its users. Where a cycle forbids that, few imports point forward.
 * @param {Linked[]} nodes
 */
function inLayers(nodes) {
  const left = new Set(nodes);
  const reach = new Map(nodes.map((node) => [node, reachable(node)]));
  const isReady = (/** @type {Linked} */ node) =>
    [...left].every((other) => !reach.get(node)?.has(other) || reach.get(other)?.has(node));
  const weight = (/** @type {Linked} */ from, /** @type {Linked} */ to) =>
    from.uses.get(to)?.filter(binds).length ?? 0;
  const needs = (/** @type {Linked} */ node) => {
    const outward = sum([...left], (other) => weight(node, other));
    return outward / (outward + sum([...left], (other) => weight(other, node)) || 1);
  };
  return nodes.map(() => {
    const next = [...left].filter(isReady).reduce((best, node) => (needs(node) < needs(best) ? node : best));
    left.delete(next);
    return next;
  });
}

/**
 * All that it uses, directly or not.
 * @param {Linked} start
 */
function reachable(start) {
  const usedBy = (/** @type {Linked} */ {uses}) =>
    [...uses.keys()].filter((next) => uses.get(next)?.some(binds));
  const seen = new Set(usedBy(start));
  for (const node of seen) for (const next of usedBy(node)) seen.add(next);
  return seen;
}

/**
 * Those with a faulty import come first, then the most connected.
 * @param {Linked} node
 */
function interest(node) {
  const isFaulty = [...node.uses.values()].flat().some((edge) => edge.in_cycle || edge.breaks_layers);
  const degree = node.uses.size + node.users.size;
  return Number(isFaulty) + degree / (degree + 1);
}

/**
 * The parts of a folder, and what they use or are used by outside it.
 * @param {string} folder
 * @param {SourceFile[]} files of the whole project
 * @param {Import[]} imports
 * @param {string} wanted 'folders', 'files', or anything else for whichever shows more
 * @returns {{nodes: Linked[], omitted: number, level: string}} `omitted` counts the groups that do not fit
 */
export function dependencyGraph(folder, files, imports, wanted) {
  const own = files.filter(({path}) => isInside(path, folder));
  const edges = imports.filter(({from, to}) => isInside(from, folder) || isInside(to, folder));
  const around = surroundings(folder, files);
  const folders = connect([...divide({path: folder, kind: 'folder', files: own}), ...around], edges);
  const level =
    wanted === 'files' || (wanted !== 'folders' && folders.length < LEAST_GROUPS) ? 'files' : 'folders';
  const all = level === 'files' ? connect([...own.map(alone), ...around], edges) : folders;
  const scores = new Map(all.map((node) => [node, interest(node)]));
  const shown = all.sort((a, b) => Number(scores.get(b)) - Number(scores.get(a))).slice(0, MOST_GROUPS);
  return {
    nodes: inLayers(shown.sort((a, b) => a.key.localeCompare(b.key))),
    omitted: all.length - shown.length,
    level,
  };
}
