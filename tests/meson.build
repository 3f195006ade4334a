cmocka = dependency('cmocka', required: get_option('tests'))
if not cmocka.found()
  subdir_done()
endif

unit_tests = [
  'analyzers/languages/test_c_family',
  'analyzers/languages/test_damaged_source',
  'analyzers/languages/test_language_forms',
  'analyzers/syntax/test_parse_table',
  'analyzers/syntax/test_subtrees',
  'analyzers/test_clones',
  'analyzers/test_metrics',
  'analyzers/test_similar',
  'base/test_arena',
  'base/test_encoding',
  'base/test_file',
  'base/test_json',
  'base/test_pattern',
  'base/test_search',
  'engine/test_cache',
  'gates/test_cost',
  'gates/test_rule_file',
  'model/test_facts',
  'runner/test_patch',
  'runner/test_results',
  'runner/test_verdict',
]
if has_runner
  unit_tests += 'runner/test_sandbox'
  # The tests build their own, without sanitizers. This one gets the warnings and the lint.
  static_library('subject', 'sandbox/subject.c')
endif
seeds = '-DSEEDS="@0@"'.format(meson.current_source_dir() / 'fuzz/seeds')
support = static_library('support', 'support.c', dependencies: [core, cmocka])
foreach name : unit_tests
  program = executable(name.underscorify(), name + '.c', c_args: seeds, include_directories: '.', link_with: support, dependencies: [core, cmocka])
  test(name, program, timeout: 300)
endforeach

# cli/test_native.py builds it against an installed copy. As a target, it is linted.
executable('library_user', 'cli/library_user.c', include_directories: public_headers, link_with: libassay, build_by_default: false)

fuzz_targets = static_library('fuzz_targets', 'fuzz/targets.c', 'fuzz/libfuzzer.c', dependencies: core)
replay = executable(
  'fuzz_test_replay',
  'fuzz/test_replay.c',
  c_args: seeds,
  link_with: [support, fuzz_targets],
  dependencies: [core, cmocka],
)
test('fuzz/test_replay', replay, timeout: 300)
executable('fuzz', link_whole: fuzz_targets, link_args: '-fsanitize=fuzzer', dependencies: core, build_by_default: false)
