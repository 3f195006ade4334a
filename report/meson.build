subdir('dashboard/page')

sources += files(
  'commands/explanation.c',
  'commands/history_csv.c',
  'commands/history_json.c',
  'commands/history_text.c',
  'commands/hits.c',
  'commands/replay.c',
  'commands/rule_schema.c',
  'commands/rule_tests.c',
  'commands/rules_json.c',
  'commands/rules_text.c',
  'commands/side_by_side.c',
  'commands/suppressions.c',
  'commands/syntax_tree.c',
  'coverage_wording.c',
  'dashboard/dashboard_json.c',
  'dashboard/deflater.c',
  'dashboard/source_json.c',
  'entries.c',
  'formats/badge.c',
  'formats/registry.c',
  'formats/text_findings.c',
  'formats/text_numbers.c',
  'json_parts.c',
  'omissions.c',
  'rule_pages.c',
  'terminal.c',
  'verify/json.c',
  'verify/junit.c',
  'verify/markdown.c',
  'verify/phrases.c',
  'verify/text.c',
  'wording.c',
)

sources += custom_target('report_embedded', input: [page_template, 'formats/badge.svg'], kwargs: embed)

# The first is the default.
formats = files(
  'formats/text.c',
  'formats/json.c',
  'formats/sarif.c',
  'formats/markdown.c',
  'formats/csv.c',
  'formats/junit.c',
  'formats/github.c',
  'formats/gitlab.c',
  'formats/html.c',
)
sources += formats
sources += custom_target(
  'formats',
  input: formats,
  output: 'formats.c',
  command: [registry, 'report/report.h', 'ReportFormat', 'report_format'],
)
