sources += files(
  'diagnose/compilers.c',
  'diagnose/diagnoser.c',
  'diagnose/draft.c',
  'diagnose/go.c',
  'diagnose/hints.c',
  'diagnose/javascript.c',
  'diagnose/locate.c',
  'diagnose/native.c',
  'diagnose/python.c',
  'diagnose/rust.c',
  'diagnose/stacks.c',
  'diagnose/test_names.c',
  'diagnose/test_tools.c',
  'fix/corrections.c',
  'fix/dead_code.c',
  'fix/diagnosed.c',
  'fix/draft_tree.c',
  'fix/fix.c',
  'fix/generator.c',
  'fix/generator_input.c',
  'fix/imports.c',
  'fix/needed_imports.c',
  'fix/spelling.c',
  'fix/splice.c',
  'log/lines.c',
  'log/match.c',
  'mutate/mutate.c',
  'mutate/slipping.c',
  'mutate/undoing.c',
  'patch/apply.c',
  'patch/diff.c',
  'patch/hunks.c',
  'patch/parse.c',
  'patch/quoting.c',
  'patch/text_form.c',
  'patch/version.c',
  'patch/write.c',
  'results/reader.c',
  'results/suites.c',
  'suite/credentials.c',
  'verify/command.c',
  'verify/confirm.c',
  'verify/crossing.c',
  'verify/delta.c',
  'verify/evidence.c',
  'verify/explain.c',
  'verify/gate.c',
  'verify/loading.c',
  'verify/mixture.c',
  'verify/names.c',
  'verify/survey.c',
  'verify/verdict.c',
  'verify/verify.c',
)

# Each line of output goes to the first that takes it, so those that know when they are running come first.
test_tools = files(
  'results/drivers.c',
  'results/junit.c',
  'results/pytest.c',
  'results/vitest.c',
  'results/jest.c',
  'results/mocha.c',
  'results/cargo.c',
  'results/tap.c',
  'results/go.c',
  'results/cmocka.c',
  'results/unittest.c',
  'results/rspec.c',
  'results/dotnet.c',
  'results/reporters.c',
)
sources += test_tools
sources += custom_target(
  'test_tools',
  input: test_tools,
  output: 'test_tools.c',
  command: [registry, 'runner/results/results.h', 'TestTool', 'test_tool'],
)

resources = files('diagnose/hints.txt', 'results/name_tests.cjs', 'results/name_tests.rb')

seccomp = dependency('libseccomp', version: '>=2.5', required: get_option('runner'))
has_runner = seccomp.found()
if has_runner
  subdir('warden')
  subdir('sandbox')
  sources += files(
    'job/job.c',
    'job/limits.c',
    'job/result.c',
    'job/state.c',
    'suite/environment.c',
    'suite/leavings.c',
    'suite/stores.c',
    'suite/suite.c',
    'suite/transcript.c',
    'suite/run_folder.c',
  )
endif

sources += custom_target('runner_embedded', input: resources, kwargs: embed)
