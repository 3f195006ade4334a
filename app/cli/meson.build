cli_sources += files(
  'arguments.c',
  'commands/baseline.c',
  'commands/check.c',
  'commands/dashboard.c',
  'commands/diagnose.c',
  'commands/explain.c',
  'commands/fix.c',
  'commands/history.c',
  'commands/hook.c',
  'commands/init.c',
  'commands/rules.c',
  'commands/search.c',
  'commands/suppressions.c',
  'commands/test_rules.c',
  'commands/tree.c',
  'commands/verify.c',
  'main.c',
  'output.c',
  'request.c',
  'tester.c',
)

if has_runner
  cli_sources += files(
    'commands/box.c',
    'commands/doctor.c',
    'commands/run.c',
    'commands/serve.c',
    'run_diagnosis.c',
    'run_display.c',
    'run_job.c',
    'run_limits.c',
    'run_review.c',
    'run_tester.c',
    'search_run.c',
  )
  # Compiled all the same, so that a build without the runner does not break unnoticed.
  static_library('no_runner', 'commands/no_runner.c', include_directories: ['../..', '../../include'])
else
  cli_sources += files('commands/no_runner.c')
endif
