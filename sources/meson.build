sources += files(
  'attributes.c',
  'change.c',
  'disk.c',
  'git/command.c',
  'git/commits.c',
  'git/library.c',
  'git/repository.c',
  'hook.c',
  'ignore.c',
  'owners.c',
  'project.c',
  'provenance.c',
  'series.c',
  'snapshot.c',
  'watch.c',
)

sources += custom_target('sources_embedded', input: 'pre-commit.sh', kwargs: embed)
