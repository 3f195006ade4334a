# Reports list the rules in this order.
rules = files(
  'complexity/cyclomatic_complexity.c',
  'complexity/cognitive_complexity.c',
  'complexity/nesting_depth.c',
  'complexity/parameter_count.c',
  'complexity/function_length.c',
  'complexity/file_length.c',
  'duplication/duplicate_code.c',
  'duplication/similar_code.c',
  'dead_code/unreachable_code.c',
  'dead_code/unused_import.c',
  'dead_code/unused_function.c',
  'structure/import_cycle.c',
  'structure/layer_violation.c',
  'structure/class_coupling.c',
  'structure/class_cohesion.c',
  'hygiene/todo_comment.c',
  'hygiene/secret.c',
  'change/new_suppression.c',
  'hygiene/unused_suppression.c',
  'hygiene/unreviewed_file.c',
  'hygiene/syntax_error.c',
)
sources += rules
sources += custom_target(
  'rules',
  input: rules,
  output: 'rules.c',
  command: [registry, 'rules/rules.h', 'Rule', 'builtin_rule'],
)

sources += files(
  'compare_functions.c',
  'compare_identities.c',
  'custom/findings.c',
  'custom/match.c',
  'custom/matchers.c',
  'custom/plugin_guard.c',
  'custom/plugin_load.c',
  'custom/plugin_review.c',
  'custom/query_prepare.c',
  'custom/query_search.c',
  'duplication/groups.c',
  'rules.c',
)

rule_files = files('presets/default.json', 'presets/strict.json')
pack_files = files(
  'packs/files.json',
  'packs/leftovers.json',
  'packs/errors.json',
  'packs/injection.json',
  'packs/memory.json',
  'packs/pitfalls.json',
)
install_data(rule_files, 'schema.json', install_dir: get_option('datadir') / 'assay')
install_data(pack_files, install_dir: get_option('datadir') / 'assay/packs')

sources += custom_target(
  'packs',
  input: pack_files,
  output: 'packs.c',
  command: [python, files('compile_packs.py'), '@OUTPUT@', '@INPUT@'],
)
sources += custom_target('rules_embedded', input: [rule_files, 'presets/init.jsonc', 'schema.in.json'], kwargs: embed)
