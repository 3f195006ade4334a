// The report as one owner sees it.

/**
 * @param {{owners: OwnerData[]}} holder
 * @param {string} owner
 */
export function summaryOfOwner({owners}, owner) {
  return owners.find(({name}) => name === owner)?.summary;
}

/**
 * Its lists hold only what the owner has a part in, and it has no folders. Any file can still be opened.
 * @param {Project} project
 * @param {string} owner
 * @returns {Project | undefined}
 */
export function narrowToOwner(project, owner) {
  const summary = summaryOfOwner(project, owner);
  if (!summary) return undefined;
  const files = project.files.filter(({owners}) => owners?.includes(owner));
  const owned = new Set(files.map(({path}) => path));
  const isOwned = (/** @type {{path: string}} */ {path}) => owned.has(path);
  const hasPart = (/** @type {{paths: string[]}} */ {paths}) => paths.some((path) => owned.has(path));
  const findings = project.findings.filter((finding) => finding.owners.includes(owner) || hasPart(finding));
  const reported = new Set(findings.map(({path}) => path));
  return {
    ...project,
    owner,
    summary,
    summaryAt: new Map([['', summary]]),
    folders: [],
    files,
    findings,
    resolved: project.resolved.filter(({owners}) => owners.includes(owner)),
    clones: project.clones.filter(({places}) => places.some(isOwned)),
    coupled: project.coupled.filter(hasPart),
    hotspots: project.hotspots.filter(isOwned),
    fix_first: project.fix_first.filter(
      ({path}) => owned.has(path) || (reported.has(path) && !project.fileAt.has(path)),
    ),
    quick_wins: project.quick_wins.filter(isOwned),
    points: project.points.flatMap((point) => {
      const then = summaryOfOwner(point, owner);
      return then ? [{...point, summary: then, folders: []}] : [];
    }),
  };
}
