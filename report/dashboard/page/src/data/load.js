// The data stands in the page as blocks of deflated JSON in Base64. Source is unpacked when it is shown.

/** @type {Map<number, Promise<Source[]>>} */
const unpacked = new Map();

/** @param {number} block */
export async function unpack(block) {
  const binary = atob(document.getElementById(`block-${block}`)?.textContent ?? '');
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('deflate'))).json();
}

/**
 * @param {string} path
 * @param {string} absence
 * @returns {Source}
 */
function absent(path, absence) {
  return {path, absence, text: '', points: [], withheld: [], edited: [], covered: [], uncovered: []};
}

/**
 * @param {Project} project
 * @param {string} path
 * @returns {Promise<Source>}
 */
export async function loadSource(project, path) {
  const file = project.fileAt.get(path);
  if (!file) return absent(path, 'it is not among the reviewed files of this report');
  if (file.block === undefined) return absent(path, 'the page was written with --no-source');
  const block = unpacked.get(file.block) ?? unpack(file.block);
  unpacked.set(file.block, block);
  /** @type {Source[]} */
  const sources = await block;
  return {...absent(path, ''), ...sources.find((source) => source.path === path)};
}
