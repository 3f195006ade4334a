sources += files(
  'diagnose/compilers.c',
  'diagnose/diagnoser.c',
  'diagnose/draft.c',
  'diagnose/go.c',
  'diagnose/hints.c',
  'diagnose/locate.c',
  'diagnose/native.c',
  'diagnose/python.c',
  'diagnose/rust.c',
  'diagnose/stacks.c',
  'fix/dead_code.c',
  'fix/diagnosed.c',
  'fix/fix.c',
  'fix/generator.c',
  'fix/generator_input.c',
  'fix/imports.c',
  'fix/needed_imports.c',
  'fix/spelling.c',
  'fix/splice.c',
  'log/lines.c',
  'log/match.c',
  'patch/apply.c',
  'patch/diff.c',
  'patch/hunks.c',
  'patch/parse.c',
  'patch/quoting.c',
  'patch/text_form.c',
  'patch/version.c',
  'patch/write.c',
  'results/cargo.c',
  'results/cmocka.c',
  'results/drivers.c',
  'results/go.c',
  'results/junit.c',
  'results/pytest.c',
  'results/reader.c',
  'results/tap.c',
  'results/unittest.c',
  'suite/credentials.c',
  'verify/crossing.c',
  'verify/delta.c',
  'verify/gate.c',
  'verify/verdict.c',
  'verify/verify.c',
)

resources = files('diagnose/hints.txt')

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
    'suite/suite.c',
    'suite/transcript.c',
    'suite/run_folder.c',
  )
endif

sources += custom_target('runner_embedded', input: resources, kwargs: embed)
