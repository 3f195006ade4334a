sources += files(
  'added_rules.c',
  'assignments.c',
  'coverage.c',
  'facts.c',
  'hit.c',
  'outline.c',
  'review.c',
  'score.c',
  'secrets.c',
  'settings.c',
  'summary.c',
)
