sources += files(
  'custom/match.c',
  'custom/matchers.c',
  'custom/plugin_guard.c',
  'custom/plugin_load.c',
  'custom/plugin_review.c',
  'custom/query_prepare.c',
  'custom/query_search.c',
)

rule_files = files('presets/default.json', 'presets/packs.json', 'presets/strict.json', 'schema.json')
pack_files = files(
  'packs/files.json',
  'packs/leftovers.json',
  'packs/errors.json',
  'packs/injection.json',
  'packs/memory.json',
  'packs/pitfalls.json',
)
install_data(rule_files, install_dir: get_option('datadir') / 'assay')
install_data(pack_files, install_dir: get_option('datadir') / 'assay/packs')

sources += custom_target(
  'packs',
  input: pack_files,
  output: 'packs.c',
  command: [python, files('compile_packs.py'), '@OUTPUT@', '@INPUT@'],
)
sources += custom_target('rules_embedded', input: [rule_files, 'presets/init.jsonc', '../docs/rules.md'], kwargs: embed)
