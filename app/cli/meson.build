cli_sources += files(
  'arguments.c',
  'main.c',
  'output.c',
  'piped.c',
  'request.c',
  'consent.c',
  'tester.c',
  'watching.c',
)

# `assay --help` lists them in this order.
commands = files(
  'commands/check.c',
  'commands/explain.c',
  'commands/rules.c',
  'commands/test_rules.c',
  'commands/tree.c',
  'commands/init.c',
  'commands/hook.c',
  'commands/baseline.c',
  'commands/suppressions.c',
  'commands/history.c',
  'commands/replay.c',
  'commands/dashboard.c',
  'commands/runner/verify.c',
  'commands/runner/diagnose.c',
  'commands/runner/fix.c',
  'commands/search.c',
  'commands/servers.c',
)

if has_runner
  commands += files('commands/serve.c', 'commands/runner/run.c', 'commands/runner/box.c', 'commands/doctor.c')
  cli_sources += files(
    'run_diagnosis.c',
    'run_display.c',
    'run_job.c',
    'run_limits.c',
    'run_review.c',
    'run_tester.c',
    'search_run.c',
  )
  # Compiled all the same, so that a build without the runner does not break unnoticed.
  static_library('no_runner', 'commands/runner/no_runner.c', include_directories: ['../..', '../../include'])
else
  commands += files('commands/runner/no_runner.c')
endif

cli_sources += commands
cli_sources += custom_target(
  'commands',
  input: commands,
  output: 'commands.c',
  command: [registry, 'app/cli/command.h', 'CliCommand', 'cli_command'],
)
