// Small edits to a pinned grammar's rules, so that an extension need not restate them.
const spelling = rule => JSON.stringify(seq(rule).members[0]);

// `rule` with every part that equals `part` replaced. It fails if the pinned grammar no longer has that part.
function replace(rule, part, replacement) {
  const [whole, old] = [spelling(rule), spelling(part)];
  if (!whole.includes(old)) throw new Error(`no ${old} in ${whole}`);
  return JSON.parse(whole.replaceAll(old, () => spelling(replacement)));
}

// `rule` with `other` allowed wherever `part` is.
const allow = (rule, part, ...others) => replace(rule, part, choice(part, ...others));

const list1 = item => seq(item, repeat(seq(',', item)));
const list = item => optional(seq(list1(item), optional(',')));

// Conflicts are given as lines of rule names.
const conflicts = lines => ($, pinned) =>
  (pinned ?? []).concat(
    lines
      .trim()
      .split(/\s*\n\s*/)
      .filter(Boolean)
      .map(line => line.split(' ').map(name => $[name])),
  );

module.exports = { allow, conflicts, list, list1, replace };
